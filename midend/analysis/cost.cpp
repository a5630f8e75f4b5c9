#include "midend/analysis/cost.h"

namespace midend {

using namespace ir;

unsigned costOf(const Value* instruction) {
  constexpr unsigned divisionByConstant = 4;
  if (isDivision(instruction->op) && instruction->operand(1)->isConstant()) return divisionByConstant;
  unsigned cost = infoOf(instruction->op).cost;
  switch (instruction->op) {
    case Op::Address: return instruction->indexCount() > 1 ? instruction->indexCount() - 1 : 0;
    case Op::Call: return cost + instruction->operandCount();
    case Op::Switch: return cost + instruction->caseCount();
    default: return cost;
  }
}

unsigned costOf(const Function& function) {
  unsigned cost = 0;
  for (const Block* block : function.blocks()) {
    for (const Value* instruction : block->instructions()) cost += costOf(instruction);
  }
  return cost;
}

bool isTooLargeToGrow(const Function& function) {
  constexpr uint32_t maxValues = 6000;
  return function.valueCount() > maxValues;
}

}  // namespace midend
