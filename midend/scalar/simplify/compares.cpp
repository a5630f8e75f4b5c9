// Rules for comparisons.
#include <algorithm>
#include <bit>

#include "midend/analysis/conditions.h"
#include "midend/analysis/known_bits.h"
#include "midend/analysis/objects.h"
#include "midend/analysis/range_arithmetic.h"
#include "midend/ir/evaluate.h"
#include "midend/scalar/simplify/rules.h"
#include "midend/utils/emit.h"
#include "midend/utils/joined_conditions.h"

namespace midend {
namespace {

using namespace ir;

Value* truth(Builder& builder, bool value) {
  return builder.constant(i1, value ? 1 : 0);
}

Value* compareWith(Builder& builder, Predicate predicate, Value* left, int64_t right) {
  return builder.compare(predicate, left, builder.constant(left->type, right));
}

/// For a left side that is one of two constants, chosen by a condition.
Value* compareEitherConstant(const Value* compare, Value* condition, int64_t ifTrue, int64_t ifFalse,
                             Builder& builder) {
  auto outcome = [&](int64_t left) {
    return evaluateCompare(compare->predicate, compare->operand(0)->type, left, constantOf(compare));
  };
  if (outcome(ifTrue) == outcome(ifFalse)) return truth(builder, outcome(ifTrue));
  return outcome(ifTrue) ? condition : emitNot(builder, condition);
}

/// `(x >> k) & mask` is zero when `x & mask << k` is, which is how a bit-field is tested in place.
Value* maskInPlace(const Value* field, Builder& builder) {
  if (!isWithConstant(field, Op::And) || !field->hasOneUse() || field->type.isVector()) return nullptr;
  const Value* shift = field->operand(0);
  if (!isWithConstant(shift, Op::LShr) || !shift->hasOneUse()) return nullptr;
  // Machines encode only so wide a mask.
  uint64_t count = asUnsigned(shift->type, constantOf(shift));
  unsigned room = std::min(field->type.bits(), 31U);
  if (count >= room || asUnsigned(field->type, constantOf(field)) >> (room - count) != 0) return nullptr;
  return builder.binaryWith(Op::And, shift->operand(0), constantOf(field) << count);
}

Value* simplifyEqualityWithConstant(const Value* compare, Builder& builder) {
  Predicate predicate = compare->predicate;
  Value* left = compare->operand(0);
  int64_t right = constantOf(compare);
  if ((knownZeros(left) & static_cast<uint64_t>(right)) != 0) return truth(builder, predicate == Predicate::Ne);
  if (isWithConstant(left, Op::Add) && left->hasOneUse()) {
    return compareWith(builder, predicate, left->operand(0), wrappingAdd(right, wrappingNegate(constantOf(left))));
  }
  if (right == 0 && (left->is(Op::Sub) || left->is(Op::Xor)) && left->hasOneUse()) {
    return builder.compare(predicate, left->operand(0), left->operand(1));
  }
  if (Value* masked = right == 0 ? maskInPlace(left, builder) : nullptr) {
    return compareWith(builder, predicate, masked, 0);
  }
  // x % 2^k is 0 if the low bits are 0, and positive if they are not and the sign is clear.
  if (isWithConstant(left, Op::SRem) && constantOf(left) > 0 && std::has_single_bit(magnitude(constantOf(left))) &&
      right >= 0) {
    int64_t mask = (constantOf(left) - 1) | (right == 0 ? 0 : signedMin(left->type));
    return compareWith(builder, predicate, builder.binaryWith(Op::And, left->operand(0), mask), right);
  }
  if (isWithConstant(left, Op::And) && left->operand(0)->is(Op::ZExt) && left->operand(0)->operand(0)->type == i32) {
    return compareWith(builder, predicate, builder.binaryWith(Op::And, left->operand(0)->operand(0), constantOf(left)),
                       right);
  }
  if (isWithConstant(left, Op::And) && constantOf(left) == right &&
      std::has_single_bit(asUnsigned(left->type, right))) {
    return compareWith(builder, inverted(predicate), left, 0);
  }
  return nullptr;
}

Value* makeStrict(const Value* compare, Builder& builder) {
  Value* left = compare->operand(0);
  int64_t right = constantOf(compare);
  switch (compare->predicate) {
    case Predicate::Le: return compareWith(builder, Predicate::Lt, left, right + 1);
    case Predicate::Ge: return compareWith(builder, Predicate::Gt, left, right - 1);
    case Predicate::UGt: return right == 0 ? compareWith(builder, Predicate::Ne, left, 0) : nullptr;
    case Predicate::ULt: return right == 1 ? compareWith(builder, Predicate::Eq, left, 0) : nullptr;
    default: return nullptr;
  }
}

/// The predicate that gives the same answer for the operands of two such extensions.
Predicate beforeExtension(const Value* compare, const Value* extension) {
  return extension->is(Op::ZExt) ? asUnsigned(compare->predicate) : compare->predicate;
}

Value* simplifyWithConstant(const Value* compare, Builder& builder) {
  Value* left = compare->operand(0);
  Type type = left->type;
  int64_t right = constantOf(compare);
  if (type == i1) return compareEitherConstant(compare, left, -1, 0, builder);
  if (left->is(Op::Select) && left->operand(1)->isConstant() && left->operand(2)->isConstant()) {
    return compareEitherConstant(compare, left->operand(0), left->operand(1)->bits(), left->operand(2)->bits(),
                                 builder);
  }
  if (isExtension(left->op)) {
    Value* narrow = left->operand(0);
    if (narrow->type == i1) return compareEitherConstant(compare, narrow, left->is(Op::ZExt) ? 1 : -1, 0, builder);
    int64_t kept =
        left->is(Op::SExt) ? wrapTo(narrow->type, right) : static_cast<int64_t>(asUnsigned(narrow->type, right));
    if (narrow->type == i32 && kept == right) {
      return compareWith(builder, beforeExtension(compare, left), narrow, right);
    }
  }
  Range range =
      isKnownNonNegative(left) ? Range{0, wrapTo(type, static_cast<int64_t>(~knownZeros(left)))} : fullRange(type);
  if (constrain(range, compare->predicate, {right, right}, type).isEmpty()) return truth(builder, false);
  if (constrain(range, inverted(compare->predicate), {right, right}, type).isEmpty()) return truth(builder, true);
  return isEquality(compare->predicate) ? simplifyEqualityWithConstant(compare, builder) : makeStrict(compare, builder);
}

/// `x + C < x`, unsigned, says that the sum has wrapped, which x alone can tell.
Value* simplifyWrapTest(Condition condition, Builder& builder) {
  auto [predicate, sum, start] = condition;
  if (!isWithConstant(sum, Op::Add) || sum->operand(0) != start || constantOf(sum) == 0 || !isUnsigned(predicate)) {
    return nullptr;
  }
  bool asksIfWrapped = predicate == Predicate::ULt || predicate == Predicate::ULe;
  return compareWith(builder, asksIfWrapped ? Predicate::UGt : Predicate::ULe, start, ~constantOf(sum));
}

/// Of a float, such as a sum of squares. It may still be NaN or -0.
bool isNeverNegative(const Value* value, unsigned depth) {
  constexpr unsigned maxDepth = 6;
  if (value->isConstant()) return value->bits() >= 0;
  if (value->is(Op::FAbs) || value->is(Op::UiToFp) || value->is(Op::Sqrt)) return true;
  if (value->is(Op::FMul) && value->operand(0) == value->operand(1)) return true;
  bool keepsSign = value->is(Op::FAdd) || value->is(Op::FMul) || value->is(Op::FpExt) || value->is(Op::FpTrunc);
  return keepsSign && depth < maxDepth && std::ranges::all_of(value->operandUses(), [&](const Use& use) {
           return isNeverNegative(use.value, depth + 1);
         });
}

Value* simplifyPointerCompare(const Value* compare, Builder& builder) {
  auto [leftBase, leftOffset] = stripOffsets(compare->operand(0));
  auto [rightBase, rightOffset] = stripOffsets(compare->operand(1));
  if (!isEquality(compare->predicate)) return nullptr;
  if (leftBase == rightBase) return truth(builder, evaluateCompare(compare->predicate, i64, leftOffset, rightOffset));
  bool isObject =
      (leftBase->is(Op::Slot) || (leftBase->is(Op::Symbol) && !leftBase->symbol->mayBeNull())) && leftOffset >= 0;
  return isObject && compare->operand(1)->isConstant(0) ? truth(builder, compare->predicate == Predicate::Ne) : nullptr;
}

}  // namespace

Value* simplifyCompare(Value* instruction, Builder& builder) {
  Value* left = instruction->operand(0);
  Value* right = instruction->operand(1);
  if (left->isConstant()) {
    instruction->swapOperands();
    instruction->predicate = swapped(instruction->predicate);
    return instruction;
  }
  if (instruction->type.isVector()) return nullptr;
  if (instruction->is(Op::FCmp)) {
    bool asksIfNegative = instruction->predicate == Predicate::Lt && right->isConstant() && right->bits() == 0;
    return asksIfNegative && isNeverNegative(left, 0) ? truth(builder, false) : nullptr;
  }
  if (left == right) return truth(builder, evaluateCompare(instruction->predicate, i32, 0, 0));
  if (left->type == ptr) return simplifyPointerCompare(instruction, builder);
  if (right->isConstant()) return simplifyWithConstant(instruction, builder);
  if (isExtension(left->op) && right->is(left->op) && left->operand(0)->type == i32 && right->operand(0)->type == i32) {
    return builder.compare(beforeExtension(instruction, left), left->operand(0), right->operand(0));
  }
  Value* simpler = simplifyWrapTest(conditionOf(instruction), builder);
  return simpler ? simpler : simplifyWrapTest(conditionOf(instruction).mirrored(), builder);
}

Value* combineCompares(Value* logic, Builder& builder) {
  if (logic->type != i1 || !logic->operand(0)->is(Op::ICmp) || !logic->operand(1)->is(Op::ICmp)) return nullptr;
  // By De Morgan's law, an OR is the opposite of the AND of the opposites.
  bool isAnd = logic->is(Op::And);
  Condition first = isAnd ? conditionOf(logic->operand(0)) : conditionOf(logic->operand(0)).negated();
  Condition second = isAnd ? conditionOf(logic->operand(1)) : conditionOf(logic->operand(1)).negated();
  if (std::optional<bool> follows = implies(first, second)) {
    return *follows ? logic->operand(0) : truth(builder, !isAnd);
  }
  if (implies(second, first) == true) return logic->operand(1);

  if (!canJoin(first, second)) return nullptr;
  Condition both = emitJoined(builder, first, second);
  return builder.compare(isAnd ? both.predicate : inverted(both.predicate), both.left, both.right);
}

}  // namespace midend
