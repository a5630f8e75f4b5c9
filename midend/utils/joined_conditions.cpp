#include "midend/utils/joined_conditions.h"

#include <algorithm>
#include <bit>

#include "midend/analysis/range_arithmetic.h"
#include "midend/ir/evaluate.h"
#include "midend/utils/emit.h"

namespace midend {
namespace {

using namespace ir;

/// The values that pass `x PREDICATE constant`, if they are one run.
std::optional<Range> passingRange(Condition condition) {
  if (condition.predicate == Predicate::Ne || isUnsigned(condition.predicate)) return std::nullopt;
  Type type = condition.left->type;
  return constrain(fullRange(type), condition.predicate, {condition.right->bits(), condition.right->bits()}, type);
}

/// The run of values that pass both, unless it is empty.
std::optional<Range> commonRange(Condition first, Condition second) {
  std::optional<Range> a = passingRange(first);
  std::optional<Range> b = passingRange(second);
  if (first.left != second.left || !a || !b || intersect(*a, *b).isEmpty()) return std::nullopt;
  return intersect(*a, *b);
}

bool excludeNeighbours(Condition first, Condition second) {
  int64_t low = std::min(first.right->bits(), second.right->bits());
  int64_t high = std::max(first.right->bits(), second.right->bits());
  return first.left == second.left && first.predicate == Predicate::Ne && second.predicate == Predicate::Ne &&
         low < high && low + 1 == high;
}

/// `(value & mask) == bits`.
struct BitTest {
  Value* value;
  int64_t mask;
  int64_t bits;
};

std::optional<BitTest> asBitTest(Condition condition) {
  const Value* left = condition.left;
  if (!left->is(Op::And) || !left->operand(1)->isConstant()) return std::nullopt;
  BitTest test{left->operand(0), left->operand(1)->bits(), condition.right->bits()};
  if ((test.bits & ~test.mask) != 0) return std::nullopt;
  if (condition.predicate == Predicate::Eq) return test;
  if (condition.predicate != Predicate::Ne || !std::has_single_bit(asUnsigned(left->type, test.mask))) {
    return std::nullopt;
  }
  return BitTest{test.value, test.mask, test.bits ^ test.mask};
}

std::optional<BitTest> commonBitTest(Condition first, Condition second) {
  std::optional<BitTest> a = asBitTest(first);
  std::optional<BitTest> b = asBitTest(second);
  if (!a || !b || a->value != b->value || ((a->bits ^ b->bits) & a->mask & b->mask) != 0) return std::nullopt;
  return BitTest{a->value, a->mask | b->mask, a->bits | b->bits};
}

}  // namespace

bool canJoin(Condition first, Condition second) {
  Type type = first.left->type;
  if (!type.isScalarInteger() || type == i1 || !first.right->isConstant() || !second.right->isConstant()) return false;
  return commonBitTest(first, second) || commonRange(first, second) || excludeNeighbours(first, second);
}

Condition emitJoined(Builder& builder, Condition first, Condition second) {
  Type type = first.left->type;
  if (std::optional<BitTest> test = commonBitTest(first, second)) {
    return {Predicate::Eq, builder.binaryWith(Op::And, test->value, test->mask), builder.constant(type, test->bits)};
  }
  if (std::optional<Range> both = commonRange(first, second)) {
    return {Predicate::ULe, emitBinaryWith(builder, Op::Sub, first.left, both->min),
            builder.constant(type, wrappingAdd(both->max, wrappingNegate(both->min)))};
  }
  int64_t low = std::min(first.right->bits(), second.right->bits());
  return {Predicate::UGt, emitBinaryWith(builder, Op::Sub, first.left, low), builder.constant(type, 1)};
}

}  // namespace midend
