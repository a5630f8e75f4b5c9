#include "backend/analysis/narrow_writes.h"

#include "backend/analysis/physical_liveness.h"
#include "backend/mir/target.h"

namespace backend {
namespace {

/// The upper halves of the callee-saved registers that a call preserves only in part.
UnitSet unpreservedHalves(const CallingConvention& convention) {
  UnitSet units;
  for (Reg reg : convention.calleeSaved) units |= UnitSet::whole(reg);
  return units - convention.preserved;
}

/// The units that an instruction overwrites without giving them a value.
UnitSet unitsPastResults(const Instruction& instruction) {
  UnitSet units;
  for (const Operand& operand : instruction.operands) {
    if (operand.isDef && operand.isPhysical()) units |= operand.writtenUnits() - operand.units();
  }
  return units;
}

bool hasNarrowWrite(const MachineFunction& function, UnitSet halves) {
  for (const Block* block : function.blocks) {
    for (const Instruction& instruction : *block) {
      if (unitsPastResults(instruction).overlaps(halves)) return true;
    }
  }
  return false;
}

bool readsPastNarrowWrite(const MachineFunction& function) {
  PhysicalLiveness liveness(function);
  for (const Block* block : function.blocks) {
    UnitSet live = liveness.liveOut(block);
    for (const Instruction& instruction : block->reversed()) {
      if (unitsPastResults(instruction).overlaps(live)) return true;
      live = liveness.stepBack(live, instruction);
    }
  }
  return false;
}

}  // namespace

NarrowWrites::NarrowWrites(const MachineFunction& function) {
  UnitSet halves = unpreservedHalves(function.target.convention);
  if (!halves.empty() && hasNarrowWrite(function, halves) && readsPastNarrowWrite(function)) pinned_ = halves;
}

bool NarrowWrites::mustStay(const Instruction& instruction) const {
  return unitsPastResults(instruction).overlaps(pinned_);
}

}  // namespace backend
