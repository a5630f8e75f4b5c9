#include "midend/analysis/cost.h"

#include <algorithm>

#include "midend/analysis/known_bits.h"

namespace midend {

using namespace ir;

unsigned costOf(const Value* instruction) {
  constexpr unsigned divisionByConstant = 4;
  if (isDivision(instruction->op) && instruction->operand(1)->isConstant()) return divisionByConstant;
  constexpr unsigned libraryCall = 20;
  bool computes = isBinary(instruction->op) || isCompare(instruction->op) || isConversion(instruction->op);
  if (computes && (instruction->type == f128 || instruction->operand(0)->type == f128)) return libraryCall;
  unsigned cost = infoOf(instruction->op).cost;
  switch (instruction->op) {
    case Op::Address: return instruction->indexCount() > 1 ? instruction->indexCount() - 1 : 0;
    case Op::Call: return cost + instruction->operandCount();
    case Op::Switch: return cost + instruction->caseCount();
    default: return cost;
  }
}

unsigned costInLanes(const Value* instruction) {
  constexpr unsigned crossProductCost = 4;
  unsigned cost = costOf(instruction);
  if (isDivision(instruction->op)) return 2 * cost;
  if (!instruction->is(Op::Mul) || instruction->type != i64) return cost;
  // Lanes multiply 32 bits at a time.
  for (const Value* factor : instruction->operands()) {
    cost += knownZeros(factor) >> 32 == UINT32_MAX ? 0 : crossProductCost;
  }
  return cost;
}

unsigned costOf(std::span<Block* const> blocks) {
  constexpr unsigned freeInstructionsForOne = 4;
  unsigned cost = 0;
  unsigned count = 0;
  for (const Block* block : blocks) {
    for (const Value* instruction : block->instructions()) {
      cost += costOf(instruction);
      ++count;
    }
  }
  return std::max(cost, count / freeInstructionsForOne);
}

bool isTooLargeToGrow(const Function& function) {
  constexpr uint32_t maxValues = 6000;
  return function.valueCount() > maxValues;
}

}  // namespace midend
