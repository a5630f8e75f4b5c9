// Selects what tests a comparison. A branch compares two registers itself. A choice is a branch over one move, which
// stays a single instruction until the assembly is written, so that it adds no block.
#include "backend/riscv64/selector.h"

namespace backend::riscv64 {

using ir::Predicate;

Condition RiscvSelector::compareFloats(const Value& compare) {
  bool swaps = compare.predicate == Predicate::Gt || compare.predicate == Predicate::Ge;
  bool isStrict = compare.predicate == Predicate::Lt || compare.predicate == Predicate::Gt;
  Opcode ordering = isStrict ? FLess : FLessEq;
  Reg left = reg(compare.operand(swaps ? 1 : 0));
  Reg right = reg(compare.operand(swaps ? 0 : 1));
  floatTest_ = builder.compute(isEquality(compare.predicate) ? Opcode{FEqual} : ordering,
                               shapeOf(compare.operand(0)->type), {left, right});
  this->compare(8, floatTest_, 0);
  return compare.predicate == Predicate::Ne ? Condition::Eq : Condition::Ne;
}

/// The result is in 64 bits where the comparison is, which serves as well.
Reg RiscvSelector::setIf(Condition condition) {
  if (!isEquality(condition)) return setIfLess(condition);
  Reg difference = compared.left;
  if (difference == floatTest_ && condition == Condition::Ne) return difference;
  if (compared.right.isReg()) {
    difference = builder.compute(op::Xor, compared.shape, {difference, compared.right.reg});
  } else if (!isAgainstZero()) {
    difference = binary(op::Xor, compared.shape, difference, compared.right.value);
  }
  if (condition == Condition::Eq) return builder.compute(Below, compared.shape, {difference, 1});
  return builder.compute(NotZero, compared.shape, {difference});
}

/// There is only "less than", so a > b is b < a, a <= 5 is a < 6, and a >= b is the opposite of a < b.
Reg RiscvSelector::setIfLess(Condition condition) {
  Opcode less = readsCarry(condition) ? Below : Less;
  Shape shape = compared.shape;
  auto opposite = [&](Reg holds) { return binary(op::Xor, shape, holds, 1); };
  if (condition == Condition::Gt && isAgainstZero()) return builder.compute(Positive, shape, {compared.left});
  if (condition == Condition::Ge || condition == Condition::AboveEq) return opposite(setIfLess(inverted(condition)));
  bool isImmediate = compared.right.isImmediate();
  int64_t bound = compared.right.value;
  if (condition == Condition::Lt || condition == Condition::Below) {
    return isImmediate ? binary(less, shape, compared.left, bound)
                       : builder.compute(less, shape, {compared.left, compared.right.reg});
  }
  if (condition == Condition::Gt || condition == Condition::Above) {
    return builder.compute(less, shape, {comparedRight(), compared.left});
  }
  if (isImmediate && bound != -1 && isShort(bound) && isShort(bound + 1)) {
    return binary(less, shape, compared.left, bound + 1);
  }
  return opposite(setIfLess(inverted(condition)));
}

Reg RiscvSelector::selectIf(Condition condition, Shape shape, Reg ifTrue, Reg ifFalse) {
  Input right = zeroOrRight();
  bool isFloat = function.bankOf(ifTrue) == Bank::Vector;
  Reg result = function.newRegister({isFloat ? Bank::Vector : Bank::General, shape.bytes});
  builder.emit(isFloat ? FChoose : Choose, shape, {result, compared.left, right, ifTrue, ifFalse}, condition);
  return result;
}

Instruction* RiscvSelector::branchIf(Condition condition, Block* ifTrue, Block* ifFalse) {
  if (isEquality(condition) && isAgainstZero()) {
    return builder.emit(op::BranchZero, compared.shape, {compared.left, ifTrue, ifFalse}, condition);
  }
  return builder.emit(op::BranchCompare, compared.shape, {compared.left, zeroOrRight(), ifTrue, ifFalse}, condition);
}

}  // namespace backend::riscv64
