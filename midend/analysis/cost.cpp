#include "midend/analysis/cost.h"

namespace midend {

using namespace ir;

unsigned costOf(const Value* instruction) {
  constexpr unsigned slow = 10;
  constexpr unsigned divisionByConstant = 4;
  if (isDivision(instruction->op)) return instruction->operand(1)->isConstant() ? divisionByConstant : slow;
  switch (instruction->op) {
    case Op::Phi:
    case Op::Jump:
    case Op::Trunc:
    case Op::Result:
    case Op::PtrToInt:
    case Op::IntToPtr:
    case Op::Unreachable: return 0;
    case Op::Address: return instruction->indexCount() > 1 ? instruction->indexCount() - 1 : 0;
    case Op::FDiv:
    case Op::Fill:
    case Op::Copy: return slow;
    case Op::Call: return 2 + instruction->operandCount();
    case Op::Switch: return 2 + instruction->caseCount();
    default: return 1;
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
