#pragma once

#include <vector>

#include "backend/mir/function.h"

namespace backend {

class AssemblyWriter;

/// Writes the `.cfi` directives of one function. It works out the state of the frame at the top of every block from
/// the marks on the instructions, so the directives are right at every instruction under any block layout.
class UnwindWriter {
 public:
  UnwindWriter(const MachineFunction& function, AssemblyWriter& out);

  void enterBlock(const Block* block);
  void afterInstruction(const Instruction& instruction);

 private:
  struct State {
    int64_t depth = 0;  ///< From the stack pointer up to its value before the call.
    UnitSet saved;
    bool isLinked = false;  ///< The frame is found from the frame pointer, wherever the stack pointer is.

    bool operator==(const State&) const = default;
  };

  State after(State state, const Instruction& instruction) const;
  bool isResumedAfter(const Block* block) const;
  UnitSet intactCopies() const;
  void describe(const State& state);

  const MachineFunction& function_;
  AssemblyWriter& out_;
  std::vector<State> entryStates_;
  State actual_;
  State described_;  ///< Within an epilogue, it may go on naming a slot that a register has been restored from.
  bool isRemembered_ = false;
};

}  // namespace backend
