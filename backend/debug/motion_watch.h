#pragma once

#include <vector>

#include "backend/mir/function.h"

namespace backend {

/// Compares where instructions stand before and after a pass, so that no pass has to report its moves.
///
/// One that has left its block loses its debug point. One that has changed places with a write to memory stays where
/// it is in the source, but is no stop: a debugger would find memory ahead of that line, or behind it.
class MotionWatch {
 public:
  /// Make one before the pass. It numbers the points afresh, one for each run of instructions up to a write.
  explicit MotionWatch(MachineFunction& function);

  /// After the pass.
  void judge();

 private:
  struct Origin {
    const Block* block = nullptr;
    uint32_t writesBefore = 0;  ///< In the whole function.
  };
  struct Write {
    const Block* block = nullptr;
    bool wasPair = false;
    bool survives = false;
    bool isJoined = false;  ///< It took in a write that has vanished.
    bool isPassed = false;  ///< Such a write has moved past the place before it.
  };

  bool isWrite(const Instruction& instruction) const;
  void findPassedWrites();
  void judgeRun(const std::vector<Instruction*>& run);
  bool hasVanished(uint32_t write, const Block* block) const;

  MachineFunction& function_;
  std::vector<Origin> origins_;  ///< By point.
  std::vector<Write> writes_;
};

}  // namespace backend
