// The part of Ranges that compares two values with each other.

#include <algorithm>

#include "midend/analysis/ranges.h"

namespace midend {
namespace {

using namespace ir;

constexpr unsigned maxProofSteps = 24;
constexpr int64_t unbounded = INT64_MAX;

int64_t saturatingAdd(int64_t a, int64_t b) {
  int64_t sum = 0;
  return a == unbounded || __builtin_add_overflow(a, b, &sum) ? unbounded : sum;
}

}  // namespace

/// Calls `visit(other, offset)` where value <= other + offset if `upper`, and where value >= other + offset if not.
template <typename Visit>
void Ranges::forEachBound(const Value* value, bool upper, const Block* block, Visit visit) const {
  if (value->isConstant() || value->isErased()) return;
  auto isExactStep = [&](const Value* step, const Block* where) {
    return step->is(Op::Add) && step->operand(1)->isConstant() && step->operand(1)->bits() != INT64_MIN &&
           (cannotOverflow(step, where) || cannotOverflow(step, step->block));
  };
  if (isExactStep(value, block)) visit(value->operand(0), value->operand(1)->bits());
  if (value->is(upper ? Op::SMin : Op::SMax)) {
    for (const Value* operand : value->operands()) visit(operand, 0);
  }
  for (unsigned i = 0; value->is(Op::Phi) && value->operandCount() == 2 && i < 2; ++i) {
    const Value* next = value->operand(i);
    const Value* start = value->operand(1 - i);
    bool isCounter = isExactStep(next, value->incomingBlock(i)) && next->operand(0) == value;
    bool startsEarlier = !start->block || start->block->id < value->block->id;
    if (isCounter && startsEarlier && (next->operand(1)->bits() < 0) == upper) visit(start, 0);
  }
  conditions_.forEach(value, block, [&](const Condition& condition) {
    if (condition.right->isConstant()) return;
    Predicate predicate = upper ? condition.predicate : swapped(condition.predicate);
    if (predicate == Predicate::Lt) visit(condition.right, upper ? -1 : 1);
    if (predicate == Predicate::Le || predicate == Predicate::Eq) visit(condition.right, 0);
  });
}

int64_t Ranges::difference(const Value* a, const Value* b, const Block* block, unsigned& budget) const {
  if (a == b) return 0;
  int64_t best = 0;
  if (__builtin_sub_overflow(at(a, block).max, at(b, block).min, &best)) best = unbounded;
  auto follow = [&](const Value* first, const Value* second, int64_t offset) {
    if (budget > 0) best = std::min(best, saturatingAdd(difference(first, second, block, --budget), offset));
  };
  // Stepping from the later value first leads the two towards a common one.
  if (a->id > b->id) forEachBound(a, true, block, [&](const Value* above, int64_t by) { follow(above, b, by); });
  if (a->id < b->id) forEachBound(b, false, block, [&](const Value* below, int64_t by) { follow(a, below, -by); });
  conditions_.forEach(a, block, [&](const Condition& condition) {
    if (condition.right == b && condition.predicate == Predicate::Lt) best = std::min<int64_t>(best, -1);
    if (condition.right == b && condition.predicate == Predicate::Le) best = std::min<int64_t>(best, 0);
  });
  return best;
}

int64_t Ranges::maxDifference(const Value* a, const Value* b, const Block* block) const {
  unsigned budget = maxProofSteps;
  return difference(a, b, block, budget);
}

std::optional<bool> Ranges::decideByBranches(Condition condition, const Block* block) const {
  std::optional<bool> answer;
  conditions_.forEach(condition.left, block, [&](const Condition& known) {
    if (!answer) answer = implies(known, condition);
  });
  return answer;
}

bool Ranges::isImpossible(Condition condition, const Block* block) const {
  auto [predicate, left, right] = condition;
  Range leftRange = at(left, block);
  Range rightRange = at(right, block);
  if (constrain(leftRange, predicate, rightRange, left->type).isEmpty()) return true;
  if (constrain(rightRange, swapped(predicate), leftRange, left->type).isEmpty()) return true;
  if (right->isConstant() || (isUnsigned(predicate) && (leftRange.min < 0 || rightRange.min < 0))) return false;
  switch (predicate) {
    case Predicate::Ne: return false;
    case Predicate::Eq: return maxDifference(left, right, block) < 0 || maxDifference(right, left, block) < 0;
    case Predicate::Lt:
    case Predicate::ULt: return maxDifference(right, left, block) <= 0;
    case Predicate::Le:
    case Predicate::ULe: return maxDifference(right, left, block) < 0;
    case Predicate::Gt:
    case Predicate::UGt: return maxDifference(left, right, block) <= 0;
    default: return maxDifference(left, right, block) < 0;
  }
}

std::optional<bool> Ranges::decide(Condition condition, const Block* block) const {
  std::optional<bool> answer = decideByBranches(condition, block);
  if (answer || !condition.left->type.isScalarInteger()) return answer;
  if (isImpossible(condition, block)) return false;
  if (isImpossible(condition.negated(), block)) return true;
  return std::nullopt;
}

}  // namespace midend
