#include "backend/emit/unwind.h"

#include <utility>

#include "backend/analysis/effects.h"
#include "backend/emit/assembly_writer.h"
#include "backend/mir/target.h"

namespace backend {

UnwindWriter::UnwindWriter(const MachineFunction& function, AssemblyWriter& out)
    : function_(function), out_(out), entryStates_(function.blocks.size()) {
  described_.depth = function.target.convention.returnAddressBytes();
  entryStates_[0] = described_;
  std::vector<bool> isKnown(function.blocks.size());
  std::vector<const Block*> worklist = {function.entry()};
  while (!worklist.empty()) {
    const Block* block = worklist.back();
    worklist.pop_back();
    State state = entryStates_[block->index];
    for (const Instruction& instruction : *block) state = after(state, instruction);
    for (const Block* successor : block->successors) {
      if (isKnown[successor->index]) continue;
      isKnown[successor->index] = true;
      entryStates_[successor->index] = state;
      worklist.push_back(successor);
    }
  }
}

void UnwindWriter::enterBlock(const Block* block) {
  actual_ = entryStates_[block->index];
  if (std::exchange(isRemembered_, false)) {
    out_ << "\t.cfi_restore_state\n";
    described_ = actual_;
  }
  describe(actual_);
}

void UnwindWriter::afterInstruction(const Instruction& instruction) {
  if (!instruction.unwind) return;
  if (!isRemembered_ && !described_.saved.empty() && isResumedAfter(instruction.block())) {
    out_ << "\t.cfi_remember_state\n";
    isRemembered_ = true;
  }
  actual_ = after(actual_, instruction);
  describe({actual_.depth, actual_.saved | intactCopies(), actual_.isLinked});
}

/// Whether the next block starts with the frame as it is described now. Two bytes then say so.
bool UnwindWriter::isResumedAfter(const Block* block) const {
  return block->index + 1 < entryStates_.size() && entryStates_[block->index + 1] == described_;
}

/// The registers said to be in slots that no signal handler can have overwritten yet.
UnitSet UnwindWriter::intactCopies() const {
  UnitSet intact;
  for (const SavedRegister& saved : function_.savedRegisters) {
    if (-saved.offset <= actual_.depth + function_.target.convention.redZoneBytes) intact |= UnitSet::whole(saved.reg);
  }
  return intact & described_.saved;
}

UnwindWriter::State UnwindWriter::after(State state, const Instruction& instruction) const {
  state.depth += instruction.unwind.stackGrowth;
  if (instruction.unwind.action == Unwind::Action::Links) state.isLinked = !function_.savedRegisters.empty();
  if (instruction.unwind.action == Unwind::Action::None || instruction.unwind.action == Unwind::Action::Links) {
    return state;
  }
  for (const Operand& operand : instruction.operands) {
    if (!operand.isPhysical()) continue;
    UnitSet units = UnitSet::whole(operand.reg);
    state.saved = instruction.unwind.action == Unwind::Action::Saves ? state.saved | units : state.saved - units;
  }
  state.isLinked = state.isLinked && state.saved.has(function_.target.registers.framePointer);
  return state;
}

void UnwindWriter::describe(const State& state) {
  const RegisterFile& registers = function_.target.registers;
  if (state.isLinked != described_.isLinked) {
    unsigned base = registers.dwarfNumbers[(state.isLinked ? registers.framePointer : registers.stackPointer).id()];
    out_ << "\t.cfi_def_cfa " << base << ", " << (state.isLinked ? -framePointerOffset(function_) : state.depth)
         << '\n';
  } else if (state.depth != described_.depth && !state.isLinked) {
    out_ << "\t.cfi_def_cfa_offset " << state.depth << '\n';
  }
  for (const SavedRegister& saved : function_.savedRegisters) {
    if (state.saved.has(saved.reg) == described_.saved.has(saved.reg)) continue;
    unsigned number = registers.dwarfNumbers[saved.reg.id()];
    if (state.saved.has(saved.reg)) {
      out_ << "\t.cfi_offset " << number << ", " << saved.offset << '\n';
    } else {
      out_ << "\t.cfi_restore " << number << '\n';
    }
  }
  described_ = state;
}

}  // namespace backend
