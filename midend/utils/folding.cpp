#include "midend/utils/folding.h"

#include <cmath>

#include "midend/ir/evaluate.h"

namespace midend {

using namespace ir;

Value* foldConstants(const Value* instruction, const Value* left, const Value* right) {
  Op op = instruction->op;
  Type type = instruction->type;
  if (type.isWideFloat()) return nullptr;
  std::optional<int64_t> bits;
  if (isBinary(op)) {
    bits = evaluateBinary(op, type, left->bits(), right->bits());
  } else if (isUnary(op)) {
    bits = evaluateUnary(op, type, left->bits());
  } else if (isConversion(op)) {
    bits = evaluateConversion(op, left->type, type, left->bits());
  } else {
    bits = evaluateCompare(instruction->predicate, left->type, left->bits(), right->bits()) ? -1 : 0;
  }
  bool computes = isBinary(op) || isRounding(op) || op == Op::Sqrt;
  if (!bits || (type.isFloat() && computes && std::isnan(bitsToFloat(type, *bits)))) return nullptr;
  return instruction->block->function.constant(type, *bits);
}

Value* foldConstants(const Value* instruction) {
  if (!isFoldable(instruction->op)) return nullptr;
  const Value* right = instruction->operandCount() > 1 ? instruction->operand(1) : nullptr;
  if (!instruction->operand(0)->isConstant() || (right && !right->isConstant())) return nullptr;
  return foldConstants(instruction, instruction->operand(0), right);
}

Block* takenSuccessor(const Value* terminator, const Value* constant) {
  if (terminator->is(Op::Branch)) return terminator->successor(constant->bits() != 0 ? 0 : 1);
  for (unsigned i = 0; i < terminator->caseCount(); ++i) {
    if (terminator->caseValue(i) == constant->bits()) return terminator->successor(i + 1);
  }
  return terminator->successor(0);
}

}  // namespace midend
