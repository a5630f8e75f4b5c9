// Selects comparisons, conditional moves and branches for AArch64.
#include <bit>

#include "backend/aarch64/selector.h"

namespace backend::aarch64 {
namespace {

using ir::Op;

constexpr unsigned maxChainedComparisons = 8;

/// Flags, as NZCV, under which `condition` holds.
int flagsSatisfying(Condition condition) {
  constexpr int negative = 8;
  constexpr int zero = 4;
  constexpr int carry = 2;
  switch (condition) {
    case Condition::Eq:
    case Condition::Le: return zero;
    case Condition::Lt:
    case Condition::Negative: return negative;
    case Condition::AboveEq:
    case Condition::Above: return carry;
    default: return 0;
  }
}

}  // namespace

/// Whether `value` is a comparison that a `ccmp` can make.
bool ArmSelector::isChainable(const Value* value) const {
  return matches(value, Op::ICmp) && value->operand(0)->type.bits() >= 32;
}

/// Whether `logic` is a run of `and` and `or` that adds one integer comparison at each step.
bool ArmSelector::chainsComparisons(const Value* logic) const {
  for (unsigned length = 1; length < maxChainedComparisons && (logic->is(Op::And) || logic->is(Op::Or)); ++length) {
    if (!isChainable(logic->operand(0)) && !isChainable(logic->operand(1))) return false;
    logic = logic->operand(isChainable(logic->operand(1)) ? 0 : 1);
    if (isChainable(logic)) return true;
    if (!absorbs(logic)) return false;
  }
  return false;
}

/// `ccmp` compares only if the earlier result leaves the answer open, and otherwise sets flags that give that answer.
Condition ArmSelector::chainComparisons(const Value& logic) {
  unsigned lastIndex = isChainable(logic.operand(1)) ? 1 : 0;
  const Value& earlier = *logic.operand(1 - lastIndex);
  Comparison last = comparisonOf(*logic.operand(lastIndex));
  Shape shape = shapeOf(last.left->type);
  Reg left = reg(last.left);
  Input right = last.right == nullptr ? Input(0) : immediateOrReg(Ccmp, shape, last.right);

  Condition before = earlier.is(Op::ICmp) ? compareIntegers(comparisonOf(earlier)) : chainComparisons(earlier);
  bool isAnd = logic.is(Op::And);
  builder.emit(Ccmp, shape, {left, right, flagsSatisfying(isAnd ? inverted(last.condition) : last.condition)},
               isAnd ? before : inverted(before));
  return last.condition;
}

Condition ArmSelector::setFlags(const Value* condition) {
  bool isInverted = false;
  const Value* inner = withoutNots(condition, isInverted);
  if (!optimise || !absorbs(inner) || !chainsComparisons(inner)) return Selector::setFlags(condition);
  Condition result = chainComparisons(*inner);
  return isInverted ? inverted(result) : result;
}

/// NaN sets carry and overflow, so `mi` and `ls` stand for the ordered < and <=.
Condition ArmSelector::compareFloats(const Value& compare) {
  // In the order of ir::Predicate.
  constexpr std::array<Condition, 6> conditions = {Condition::Eq,      Condition::Ne, Condition::Negative,
                                                   Condition::BelowEq, Condition::Gt, Condition::Ge};
  const Value* right = compare.operand(1);
  Reg left = reg(compare.operand(0));
  builder.emit(op::FCmp, shapeOf(right->type),
               {left, right->isConstant() && right->bits() == 0 ? Input(0) : Input(reg(right))});
  return conditions[static_cast<size_t>(compare.predicate)];
}

Instruction* ArmSelector::emitBranch(const Value* condition, Block* ifTrue, Block* ifFalse) {
  bool isInverted = false;
  const Value* inner = withoutNots(condition, isInverted);
  bool isChain = optimise && absorbs(inner) && chainsComparisons(inner);
  if (!isRedone(inner) && !isChain) {
    return builder.emit(op::BranchZero, 4, {reg(inner), ifTrue, ifFalse}, isInverted ? Condition::Eq : Condition::Ne);
  }
  if (inner->is(Op::ICmp)) {
    if (Instruction* branch = branchOnRegister(comparisonOf(*inner), isInverted, ifTrue, ifFalse)) return branch;
  }
  return Selector::emitBranch(condition, ifTrue, ifFalse);
}

/// A test for zero, of the sign or of one bit needs no flags. Null for any other comparison.
Instruction* ArmSelector::branchOnRegister(const Comparison& comparison, bool isInverted, Block* ifTrue,
                                           Block* ifFalse) {
  if (comparison.right != nullptr) return nullptr;
  Condition condition = isInverted ? inverted(comparison.condition) : comparison.condition;
  const Value* left = comparison.left;
  Shape shape = shapeOf(left->type);
  if (condition == Condition::Lt || condition == Condition::Ge) {
    Condition ofSignBit = condition == Condition::Lt ? Condition::Ne : Condition::Eq;
    return builder.emit(op::BranchBit, shape, {reg(left), left->type.bits() - 1, ifTrue, ifFalse}, ofSignBit);
  }
  if (!isEquality(condition)) return nullptr;
  if (matches(left, Op::And) && left->operand(1)->isConstant()) {
    uint64_t mask = zeroExtended(bitsOf(left->operand(1)), left->type.bytes());
    if (std::has_single_bit(mask)) {
      return builder.emit(op::BranchBit, shape, {reg(left->operand(0)), std::countr_zero(mask), ifTrue, ifFalse},
                          condition);
    }
  }
  return builder.emit(op::BranchZero, shape, {extended(left, isSignExtended(left)), ifTrue, ifFalse}, condition);
}

/// `csinc`, `csneg` and `csinv` also compute their second value: x + 1, -x or ~x.
Reg ArmSelector::selectChoice(const Value& select) {
  Shape shape = shapeOf(select.type);
  if (select.type.isFloat()) {
    Reg ifTrue = reg(select.operand(1));
    Reg ifFalse = reg(select.operand(2));
    return builder.compute(FSelect, shape, {ifTrue, ifFalse}, setFlags(select.operand(0)));
  }
  auto choose = [&](Opcode opcode, const Value* plain, const Input& other, bool plainIfTrue) {
    Input first = zeroOrReg(plain);
    Condition condition = setFlags(select.operand(0));
    return builder.compute(opcode, shape, {first, other}, plainIfTrue ? condition : inverted(condition));
  };
  for (bool plainIfTrue : {true, false}) {
    const Value* plain = select.operand(plainIfTrue ? 1 : 2);
    const Value* other = select.operand(plainIfTrue ? 2 : 1);
    // 1 is 0 + 1, and -1 is ~0.
    if (other->isConstant() && (bitsOf(other) == 1 || bitsOf(other) == -1)) {
      return choose(bitsOf(other) == 1 ? Csinc : Csinv, plain, 0, plainIfTrue);
    }
    if (select.type == ir::i1) continue;
    if (absorbs(other, Op::Add) && other->operand(1)->isConstant(1)) {
      return choose(Csinc, plain, reg(other->operand(0)), plainIfTrue);
    }
    if (absorbs(other, Op::Sub) && other->operand(0)->isConstant(0)) {
      return choose(Csneg, plain, reg(other->operand(1)), plainIfTrue);
    }
    if (isComplement(other) && absorbs(other)) return choose(Csinv, plain, reg(other->operand(0)), plainIfTrue);
  }
  return choose(op::Select, select.operand(1), zeroOrReg(select.operand(2)), true);
}

}  // namespace backend::aarch64
