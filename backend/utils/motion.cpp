#include "backend/utils/motion.h"

#include <algorithm>

#include "backend/analysis/effects.h"
#include "backend/analysis/physical_liveness.h"

namespace backend {

bool onlyComputesResult(const Instruction& instruction, const PhysicalLiveness& liveness) {
  if (!instruction.result() || instruction.has(ReadsFlags) || !isMovable(instruction)) return false;
  if (std::ranges::count_if(instruction.operands, [](const Operand& operand) { return operand.isDef; }) != 1) {
    return false;
  }
  return !instruction.has(WritesFlags) || !liveness.isLiveAfter(instruction, UnitSet::flags());
}

void moveBefore(Instruction& instruction, Instruction& position) {
  if (instruction.block() != position.block() && instruction.location.line != position.location.line) {
    instruction.location.line = 0;
    instruction.location.column = 0;
  }
  position.block()->insert(&position, &instruction);
}

Block* preheaderOf(const MachineFunction& function, const support::CycleForest& cycles, support::CycleId cycle) {
  if (!cycles[cycle].isReducible) return nullptr;
  Block* preheader = nullptr;
  for (Block* predecessor : function.blocks[cycles[cycle].header]->predecessors) {
    if (cycles.contains(cycle, predecessor->index)) continue;
    if (preheader != nullptr || !predecessor->terminator()->is(op::Jump)) return nullptr;
    preheader = predecessor;
  }
  return preheader;
}

bool mayHaveCycle(const MachineFunction& function) {
  return std::ranges::any_of(function.blocks, [](const Block* block) {
    return std::ranges::any_of(block->successors, [&](const Block* next) { return next->index <= block->index; });
  });
}

}  // namespace backend
