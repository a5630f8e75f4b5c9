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

/// Whether `logic` is a run of `and` and `or` that adds one integer comparison at each step.
bool ArmSelector::chainsComparisons(const Value* logic) const {
  auto isPlainComparison = [&](const Value* value) {
    return matches(value, Op::ICmp) && value->operand(0)->type.bits() >= 32;
  };
  for (unsigned length = 1; length < maxChainedComparisons && (logic->is(Op::And) || logic->is(Op::Or)); ++length) {
    if (!isPlainComparison(logic->operand(0)) && !isPlainComparison(logic->operand(1))) return false;
    logic = logic->operand(isPlainComparison(logic->operand(1)) ? 0 : 1);
    if (isPlainComparison(logic)) return true;
    if (!absorbs(logic, logic->op)) return false;
  }
  return false;
}

/// `ccmp` compares only if the earlier result leaves the answer open, and otherwise sets flags that give that answer.
Condition ArmSelector::chainComparisons(const Value& logic) {
  unsigned lastIndex = matches(logic.operand(1), Op::ICmp) && logic.operand(1)->operand(0)->type.bits() >= 32 ? 1 : 0;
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
  if (!optimise || !absorbs(inner, inner->op) || !chainsComparisons(inner)) return Selector::setFlags(condition);
  Condition result = chainComparisons(*inner);
  return isInverted ? inverted(result) : result;
}

/// NaN sets carry and overflow, so `mi` and `ls` stand for the ordered < and <=.
Condition ArmSelector::compareFloats(const Value& compare) {
  constexpr std::array<Condition, 6> conditions = {Condition::Eq,      Condition::Ne, Condition::Negative,
                                                   Condition::BelowEq, Condition::Gt, Condition::Ge};
  const Value* right = compare.operand(1);
  Reg left = reg(compare.operand(0));
  builder.emit(op::FCmp, shapeOf(right->type),
               {left, right->isConstant() && right->number == 0 ? Input(0) : Input(reg(right))});
  return conditions[static_cast<size_t>(compare.predicate)];
}

Instruction* ArmSelector::emitBranch(const Value* condition, Block* ifTrue, Block* ifFalse) {
  bool isInverted = false;
  const Value* inner = withoutNots(condition, isInverted);
  auto test = [&](Condition holds) { return isInverted ? inverted(holds) : holds; };
  if (!isRedone(inner)) {
    if (optimise && absorbs(inner, inner->op) && chainsComparisons(inner))
      return Selector::emitBranch(condition, ifTrue, ifFalse);
    return builder.emit(op::BranchZero, 4, {reg(inner), ifTrue, ifFalse}, test(Condition::Ne));
  }
  if (!inner->is(Op::ICmp) || comparisonOf(*inner).right != nullptr)
    return Selector::emitBranch(condition, ifTrue, ifFalse);

  Comparison comparison = comparisonOf(*inner);
  const Value* left = comparison.left;
  Shape shape = shapeOf(left->type);
  if (comparison.condition == Condition::Lt || comparison.condition == Condition::Ge) {
    Condition signIsSet = comparison.condition == Condition::Lt ? Condition::Ne : Condition::Eq;
    return builder.emit(op::BranchBit, shape, {reg(left), left->type.bits() - 1, ifTrue, ifFalse}, test(signIsSet));
  }
  if (!isEquality(comparison.condition)) return Selector::emitBranch(condition, ifTrue, ifFalse);
  if (matches(left, Op::And) && left->operand(1)->isConstant()) {
    uint64_t mask = zeroExtended(bitsOf(left->operand(1)), left->type.bytes());
    if (std::has_single_bit(mask)) {
      return builder.emit(op::BranchBit, shape, {reg(left->operand(0)), std::countr_zero(mask), ifTrue, ifFalse},
                          test(comparison.condition));
    }
  }
  return builder.emit(op::BranchZero, shape, {extended(left, isSignExtended(left)), ifTrue, ifFalse},
                      test(comparison.condition));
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
    if (other->isConstant() && std::abs(signExtended(bitsOf(other), 4)) == 1 && fitsInt32(other->number)) {
      return choose(bitsOf(other) == 1 ? Csinc : Csinv, plain, 0, plainIfTrue);
    }
    if (select.type == ir::i1) continue;
    if (absorbs(other, Op::Add) && other->operand(1)->isConstant(1))
      return choose(Csinc, plain, reg(other->operand(0)), plainIfTrue);
    if (absorbs(other, Op::Sub) && other->operand(0)->isConstant(0))
      return choose(Csneg, plain, reg(other->operand(1)), plainIfTrue);
    if (absorbs(other, Op::Xor) && other->operand(1)->isConstant(-1))
      return choose(Csinv, plain, reg(other->operand(0)), plainIfTrue);
  }
  return choose(op::Select, select.operand(1), zeroOrReg(select.operand(2)), true);
}

}  // namespace backend::aarch64
