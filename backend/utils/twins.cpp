#include "backend/utils/twins.h"

#include "backend/analysis/def_use.h"
#include "backend/analysis/effects.h"

namespace backend {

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
