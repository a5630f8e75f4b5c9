#include "backend/passes/motion.h"

#include <algorithm>

#include "backend/mir/def_use.h"
#include "backend/mir/effects.h"
#include "backend/mir/physical_liveness.h"

namespace backend {

bool onlyComputesResult(const Instruction& instruction, const PhysicalLiveness& liveness) {
  if (!instruction.result() || instruction.has(ReadsFlags) || !isMovable(instruction)) return false;
  if (std::ranges::count_if(instruction.operands, [](const Operand& operand) { return operand.isDef; }) != 1)
    return false;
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

size_t TwinTable::Hash::operator()(const Instruction* instruction) const {
  constexpr size_t multiplier = 1000003;
  size_t hash = instruction->opcode();
  for (const Operand& operand : instruction->operands) {
    if (!operand.isDef) hash = hash * multiplier + (operand.isReg() ? operand.reg.id() : operand.value);
  }
  if (!instruction->hasAddress()) return hash;
  return (hash * multiplier + instruction->anchor().id) * multiplier + instruction->address().offset;
}

bool TwinTable::Equal::operator()(const Instruction* a, const Instruction* b) const {
  return areIdentical(*a, *b, true);
}

Instruction* TwinTable::find(Instruction& instruction) const {
  auto found = instructions_.find(&instruction);
  if (found == instructions_.end()) return nullptr;
  return function_.classOf((*found)->result()) == function_.classOf(instruction.result()) ? *found : nullptr;
}

void TwinTable::add(Instruction& instruction) {
  auto [twin, isNew] = instructions_.insert(&instruction);
  if (isNew) return;
  instructions_.erase(twin);
  instructions_.insert(&instruction);
}

void replaceByTwin(DefUse& defUse, Instruction& instruction, const Instruction& twin) {
  defUse.replaceAllUses(instruction.result(), twin.result());
  defUse.erase(instruction);
}

}  // namespace backend
