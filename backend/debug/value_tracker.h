#pragma once

#include <optional>
#include <vector>

#include "backend/analysis/physical_liveness.h"
#include "backend/mir/debug_values.h"
#include "backend/mir/function.h"

namespace backend {

/// Which registers and spill slots hold each debug value, at each instruction of the final code.
///
/// From its birth a value follows copies, spills and reloads. It leaves a place when any part of that is overwritten,
/// and every place when it is born again. It survives a join only where all predecessors agree.
class ValueTracker {
 public:
  struct Holding {
    uint32_t value = 0;
    Reg reg = {};        ///< None for a spill slot.
    int64_t offset = 0;  ///< Of a spill slot, from the stack pointer's value before the call.
    unsigned bytes = 0;  ///< How many of the value's low bytes are there.

    auto operator<=>(const Holding&) const = default;  // NOLINT(modernize-use-nullptr)
  };

  explicit ValueTracker(const MachineFunction& function);

  void enterBlock(const Block* block);
  void step(const Instruction& instruction);
  /// Forgets what a call is about to destroy, for the time that it runs.
  void clobber(const Instruction& call);

  const Holding* find(uint32_t value, uint64_t bytes) const;

 private:
  using State = std::vector<Holding>;

  void solve();
  void bear(uint32_t value, Reg reg, unsigned bytes);
  std::optional<int64_t> spillOffset(const Instruction& instruction) const;
  State carriedBy(const Instruction& instruction) const;
  void overwriteMemory(const Instruction& store);

  const MachineFunction& function_;
  const DebugValues& debug_;
  PhysicalLiveness liveness_;
  std::vector<std::optional<State>> entryStates_;  ///< By block; sorted.
  State state_;
};

}  // namespace backend
