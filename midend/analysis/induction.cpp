#include "midend/analysis/induction.h"

#include <algorithm>

#include "midend/analysis/conditions.h"
#include "midend/analysis/objects.h"
#include "midend/analysis/purity.h"
#include "midend/analysis/ranges.h"
#include "midend/ir/evaluate.h"

namespace midend {
namespace {

using namespace ir;

constexpr uint64_t maxCounterStep = 1 << 20;

bool countsUp(Predicate predicate) {
  return predicate == Predicate::Lt || predicate == Predicate::Le || predicate == Predicate::ULt ||
         predicate == Predicate::ULe;
}

/// Calls `visit(address, position)` for each subscript that is the counter plus a small constant, in an access that
/// every iteration makes.
template <typename Visit>
void forEachCounterSubscript(const CountedLoop& counted, Visit visit) {
  for (const Block* block : counted.loop->blocks) {
    if (block == counted.loop->header || !counted.loop->alwaysRuns(block)) continue;
    for (const Value* access : block->instructions()) {
      if (!isPlainAccess(access) || !access->operand(0)->is(Op::Address)) continue;
      const Value* address = access->operand(0);
      for (unsigned i = 0; i < address->indexCount(); ++i) {
        const Value* index = address->index(i);
        bool isOffset = index->is(Op::Add) && index->operand(1)->isConstant() &&
                        magnitude(index->operand(1)->bits()) < maxSubscriptStep;
        bool isCounter = (isOffset ? index->operand(0) : index) == counted.counter;
        if (isCounter && address->dimension(i).stride != 0) visit(address, i);
      }
    }
  }
}

}  // namespace

std::optional<Induction> asInduction(Value* phi, const Loop& loop) {
  if (!phi->is(Op::Phi) || phi->block != loop.header || phi->operandCount() != 2) return std::nullopt;
  unsigned fromLatch = loop.contains(phi->incomingBlock(0)) ? 0 : 1;
  Value* start = phi->operand(1 - fromLatch);
  Value* next = phi->operand(fromLatch);
  if (phi->type == ptr) {
    auto [base, offset] = stripOffsets(next);
    if (base != phi) return std::nullopt;
    return Induction{phi, start, next, Linear(i64, offset)};
  }
  if (!phi->type.isScalarInteger()) return std::nullopt;
  Linear step = Linear::of(next);
  if (step.factorOf(phi) != 1) return std::nullopt;
  step.remove(phi);
  if (std::ranges::any_of(step.terms(), [&](const Linear::Term& term) { return loop.defines(term.value); })) {
    return std::nullopt;
  }
  return Induction{phi, start, next, step};
}

std::optional<CountedLoop> asCounted(Loop& loop) {
  const Value* branch = loop.header->terminator();
  if (!branch->is(Op::Branch) || !loop.preheader() || !loop.latch() || loop.latch() == loop.header) return std::nullopt;
  Value* test = branch->operand(0);
  if (!test->is(Op::ICmp) || test->block != loop.header || !test->hasOneUse()) return std::nullopt;
  unsigned stay = loop.contains(branch->successor(0)) ? 0 : 1;
  Block* body = branch->successor(stay);
  Block* exit = branch->successor(1 - stay);
  if (loop.contains(exit) || !body->onlyPredecessor()) return std::nullopt;

  Condition condition = stay == 0 ? conditionOf(test) : conditionOf(test).negated();
  if (loop.defines(condition.right)) condition = condition.mirrored();
  if (loop.defines(condition.right) || (condition.left->type != i32 && condition.left->type != i64)) {
    return std::nullopt;
  }
  std::optional<Induction> induction = asInduction(condition.left, loop);
  if (!induction || !induction->step.isConstant() || condition.predicate == Predicate::Eq) return std::nullopt;
  int64_t step = induction->step.constant();
  if (step == 0 || magnitude(step) > maxCounterStep) return std::nullopt;
  if (condition.predicate != Predicate::Ne && countsUp(condition.predicate) != (step > 0)) return std::nullopt;
  return CountedLoop{
      &loop, induction->phi, induction->start, induction->next, condition.right, step, condition.predicate, test, body,
      exit};
}

bool CountedLoop::isInclusive() const {
  return predicate == Predicate::Le || predicate == Predicate::Ge || predicate == Predicate::ULe ||
         predicate == Predicate::UGe;
}

bool CountedLoop::hasPlainHeader() const {
  return loop->header->firstNonPhi() == test && test->next == loop->header->terminator();
}

bool CountedLoop::isPlain() const {
  return hasPlainHeader() && loop->exitsOnlyFromHeader();
}

bool CountedLoop::cannotWrap(const Ranges* ranges) const {
  Type type = counter->type;
  if (predicate == Predicate::Ne) return false;
  // How far past the bound the counter may get.
  int64_t overshoot = isInclusive() ? step : step - (step > 0 ? 1 : -1);
  if (overshoot == 0) return true;
  Range limit = bound->isConstant() ? Range{bound->bits(), bound->bits()} : fullRange(type);
  if (ranges) limit = ranges->at(bound, loop->header);
  std::optional<Range> last = exactRange(Op::Add, type, limit, {overshoot, overshoot});
  if (isUnsigned(predicate)) return last && limit.min >= 0 && last->min >= 0;
  if (last) return true;

  // A counter that wrapped would pass the test, and be used at once as a subscript far out of bounds.
  bool isSubscript = false;
  forEachCounterSubscript(*this, [&](const Value*, unsigned) { isSubscript = true; });
  return isSubscript && loop->exitsOnlyFromHeader() && !loop->hasBarrier();
}

std::optional<uint64_t> CountedLoop::constantTrips() const {
  if (!start->isConstant() || !bound->isConstant()) return std::nullopt;
  Type type = counter->type;
  if (!evaluateCompare(predicate, type, start->bits(), bound->bits())) return 0;
  int64_t gap = wrappingAdd(bound->bits(), wrappingNegate(start->bits()));
  uint64_t distance = asUnsigned(type, step > 0 ? gap : wrappingNegate(gap));
  uint64_t stride = magnitude(step);
  if (predicate == Predicate::Ne) return distance % stride == 0 ? std::optional(distance / stride) : std::nullopt;
  uint64_t trips = (isInclusive() ? distance : distance - 1) / stride + 1;
  int64_t last = wrappingAdd(start->bits(), wrappingMultiply(static_cast<int64_t>(trips), step));
  if (evaluateCompare(predicate, type, last, bound->bits())) return std::nullopt;
  return trips;
}

uint64_t CountedLoop::expectedMaxTrips(const Ranges& ranges) const {
  if (std::optional<uint64_t> trips = constantTrips()) return *trips;
  uint64_t span = UINT32_MAX;
  if (!isUnsigned(predicate) || ranges.isNonNegative(step > 0 ? bound : start, loop->header)) {
    int64_t gap =
        step > 0 ? ranges.maxDifference(bound, start, loop->header) : ranges.maxDifference(start, bound, loop->header);
    span = std::clamp<int64_t>(gap, 0, UINT32_MAX) + (isInclusive() ? 1 : 0);
  }
  forEachCounterSubscript(*this, [&](const Value* address, unsigned position) {
    if (int64_t extent = address->dimension(position).extent) span = std::min<uint64_t>(span, extent);
  });
  return (span + magnitude(step) - 1) / magnitude(step);
}

}  // namespace midend
