// Rules for selects and phis.
#include <algorithm>

#include "midend/analysis/conditions.h"
#include "midend/analysis/purity.h"
#include "midend/ir/evaluate.h"
#include "midend/scalar/simplify/rules.h"
#include "midend/utils/emit.h"

namespace midend {
namespace {

using namespace ir;

std::optional<Op> extremeChosenBy(Predicate predicate) {
  switch (predicate) {
    case Predicate::Lt:
    case Predicate::Le: return Op::SMin;
    case Predicate::Gt:
    case Predicate::Ge: return Op::SMax;
    case Predicate::ULt:
    case Predicate::ULe: return Op::UMin;
    case Predicate::UGt:
    case Predicate::UGe: return Op::UMax;
    default: return std::nullopt;
  }
}

/// Whether `x PREDICATE bound` and `x PREDICATE other` can differ only where x equals `other`.
bool isSameThreshold(Predicate predicate, const Value* bound, const Value* other) {
  if (bound == other) return true;
  if (!bound->isConstant() || !other->isConstant() || isUnsigned(predicate) || isEquality(predicate)) return false;
  bool isBelow = predicate == Predicate::Lt || predicate == Predicate::Ge;
  const Value* lower = isBelow ? other : bound;
  const Value* higher = isBelow ? bound : other;
  return lower->bits() < higher->bits() && lower->bits() + 1 == higher->bits();
}

/// For `left PREDICATE right ? left : other`.
Value* matchExtreme(Condition condition, Value* other, Builder& builder) {
  Value* left = condition.left;
  if (isEquality(condition.predicate)) {
    if (condition.right != other) return nullptr;
    return condition.predicate == Predicate::Eq ? other : left;
  }
  std::optional<Op> op = extremeChosenBy(condition.predicate);
  if (isSameThreshold(condition.predicate, condition.right, other)) return builder.binary(*op, left, other);
  bool negatesLeft = isNegation(other) && other->operand(1) == left;
  if (op == Op::SMax && negatesLeft && isSameThreshold(condition.predicate, condition.right, other->operand(0))) {
    return builder.unary(Op::Abs, left);
  }
  return nullptr;
}

Value* simplifySelectOfCompare(const Value* select, Builder& builder) {
  for (unsigned arm = 1; arm <= 2; ++arm) {
    Condition condition = arm == 1 ? conditionOf(select->operand(0)) : conditionOf(select->operand(0)).negated();
    if (condition.left != select->operand(arm)) condition = condition.mirrored();
    if (condition.left != select->operand(arm)) continue;
    if (Value* extreme = matchExtreme(condition, select->operand(3 - arm), builder)) return extreme;
  }
  return nullptr;
}

/// `(unsigned) x > limit ? (x < 0 ? 0 : limit) : x`, the usual way to saturate with one test in the common case.
Value* simplifySaturation(const Value* select, Builder& builder) {
  for (unsigned arm = 1; arm <= 2; ++arm) {
    Condition outside = arm == 1 ? conditionOf(select->operand(0)) : conditionOf(select->operand(0)).negated();
    const Value* inner = select->operand(arm);
    Value* value = outside.left;
    if (value != select->operand(3 - arm) || !outside.right->isConstant() || !inner->is(Op::Select) ||
        !inner->operand(0)->is(Op::ICmp)) {
      continue;
    }
    unsigned zeroArm = inner->operand(1)->isConstant(0) ? 1 : 2;
    Value* zero = inner->operand(zeroArm);
    Value* limit = inner->operand(3 - zeroArm);
    if (!zero->isConstant(0) || !limit->isConstant() || limit->bits() < 0) continue;
    Condition low = zeroArm == 1 ? conditionOf(inner->operand(0)) : conditionOf(inner->operand(0)).negated();
    auto areEquivalent = [](Condition a, Condition b) { return implies(a, b) == true && implies(b, a) == true; };
    if (areEquivalent(outside, {Predicate::UGt, value, limit}) && areEquivalent(low, {Predicate::Lt, value, zero})) {
      return builder.binary(Op::SMin, builder.binary(Op::SMax, value, zero), limit);
    }
  }
  return nullptr;
}

Value* simplifyLogicalSelect(Value* condition, Value* ifTrue, Value* ifFalse, Builder& builder) {
  if (ifFalse->isConstant(0)) return emitBinary(builder, Op::And, condition, ifTrue);
  if (ifTrue->isConstant(-1)) return emitBinary(builder, Op::Or, condition, ifFalse);
  if (ifTrue->isConstant(0)) return emitBinary(builder, Op::And, emitNot(builder, condition), ifFalse);
  if (ifFalse->isConstant(-1)) return emitBinary(builder, Op::Or, emitNot(builder, condition), ifTrue);
  return nullptr;
}

/// c ? x + 1 : x => x + (c ? 1 : 0), which needs no select at all.
Value* simplifyCounting(const Value* select, Builder& builder) {
  for (unsigned arm = 1; arm <= 2; ++arm) {
    const Value* changed = select->operand(arm);
    Value* base = select->operand(3 - arm);
    if (!isWithConstant(changed, Op::Add) || changed->operand(0) != base || !changed->hasOneUse() ||
        magnitude(constantOf(changed)) != 1) {
      continue;
    }
    Value* condition = arm == 1 ? select->operand(0) : emitNot(builder, select->operand(0));
    return builder.binary(constantOf(changed) == 1 ? Op::Add : Op::Sub, base,
                          builder.convert(Op::ZExt, condition, base->type));
  }
  return nullptr;
}

Value* simplifyIntegerSelect(const Value* select, Builder& builder) {
  Value* condition = select->operand(0);
  Value* ifTrue = select->operand(1);
  Value* ifFalse = select->operand(2);
  Type type = select->type;
  if (type == i1) return simplifyLogicalSelect(condition, ifTrue, ifFalse, builder);
  if (ifTrue->isConstant(1) && ifFalse->isConstant(0)) return builder.convert(Op::ZExt, condition, type);
  if (ifTrue->isConstant(0) && ifFalse->isConstant(1)) {
    return builder.convert(Op::ZExt, emitNot(builder, condition), type);
  }
  auto isFlag = [](const Value* value) {
    return value->isConstant(0) || value->isConstant(1) || (value->is(Op::ZExt) && value->operand(0)->type == i1);
  };
  if (isFlag(ifTrue) && isFlag(ifFalse) && (ifTrue->isConstant() || ifFalse->isConstant())) {
    Value* flagIfTrue = emitResize(builder, ifTrue, i1, false);
    return builder.convert(Op::ZExt, builder.select(condition, flagIfTrue, emitResize(builder, ifFalse, i1, false)),
                           type);
  }
  Value* extreme = condition->is(Op::ICmp) ? simplifySelectOfCompare(select, builder) : nullptr;
  if (!extreme && condition->is(Op::ICmp)) extreme = simplifySaturation(select, builder);
  return extreme ? extreme : simplifyCounting(select, builder);
}

/// A phi in the same block, of which this one only ever holds the low bits.
Value* findWiderTwin(const Value* phi) {
  constexpr unsigned maxTried = 8;
  if (phi->type != i32 ||
      std::ranges::none_of(phi->operandUses(), [](const Use& use) { return use.value->is(Op::Trunc); })) {
    return nullptr;
  }
  Value* wide = phi->block->first();
  for (unsigned tried = 0; tried < maxTried && wide->is(Op::Phi); ++tried, wide = wide->next) {
    auto isLowHalf = [&](const Use& use) {
      const Value* narrow = use.value;
      const Value* whole = wide->incomingFrom(use.block());
      if (narrow->isConstant()) return whole->isConstant() && wrapTo(i32, whole->bits()) == narrow->bits();
      return (narrow->is(Op::Trunc) && narrow->operand(0) == whole) ||
             (isExtension(whole->op) && whole->operand(0) == narrow);
    };
    if (wide->type == i64 && phi->operandCount() <= maxTried && std::ranges::all_of(phi->operandUses(), isLowHalf)) {
      return wide;
    }
  }
  return nullptr;
}

}  // namespace

Value* simplifySelect(Value* instruction, Builder& builder) {
  Value* condition = instruction->operand(0);
  Value* ifTrue = instruction->operand(1);
  Value* ifFalse = instruction->operand(2);
  if (condition->isConstant()) return condition->bits() != 0 ? ifTrue : ifFalse;
  if (ifTrue == ifFalse) return ifTrue;
  if (isNot(condition)) return builder.select(condition->operand(0), ifFalse, ifTrue);
  if (ifTrue->is(Op::Select) && ifTrue->operand(0) == condition) {
    return builder.select(condition, ifTrue->operand(1), ifFalse);
  }
  if (ifFalse->is(Op::Select) && ifFalse->operand(0) == condition) {
    return builder.select(condition, ifTrue, ifFalse->operand(2));
  }
  return instruction->type.isScalarInteger() ? simplifyIntegerSelect(instruction, builder) : nullptr;
}

Value* simplifyPhi(Value* instruction, Builder& builder) {
  if (Value* wide = findWiderTwin(instruction)) {
    builder.moveBefore(instruction->block->firstNonPhi());
    return builder.convert(Op::Trunc, wide, instruction->type);
  }
  Value* first = nullptr;
  bool allSame = true;
  bool allTwins = true;
  for (Value* incoming : instruction->operands()) {
    if (!first && incoming != instruction) first = incoming;
    allSame &= incoming == instruction || incoming == first;
    allTwins &= incoming != instruction && isPure(incoming) && isIdentical(incoming, first);
    if (!allSame && !allTwins) return nullptr;
  }
  if (allSame) return first;
  // Every path computes the same thing, as with `i = i + 1` before each `continue`: compute it here instead.
  builder.moveBefore(instruction->block->firstNonPhi());
  builder.location = first->location;
  builder.location.point = 0;  // It stands for several places in the source.
  std::vector<Value*> operands;
  for (Value* operand : first->operands()) operands.push_back(operand);
  return builder.insert(builder.function().createCopy(*first, operands));
}

}  // namespace midend
