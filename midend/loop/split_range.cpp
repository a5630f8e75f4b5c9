#include "midend/loop/split_range.h"

#include <cmath>

#include "midend/analysis/cost.h"
#include "midend/analysis/linear.h"
#include "midend/analysis/purity.h"
#include "midend/context.h"
#include "midend/loop/analyses.h"
#include "midend/loop/building.h"
#include "midend/utils/emit.h"

namespace midend {
namespace {

using namespace ir;

constexpr unsigned maxLoopSize = 90;
constexpr unsigned maxCuts = 3;
constexpr uint64_t minTrips = 12;
constexpr unsigned maxGrowthSteps = 8;
constexpr int64_t minWrappingPoint = 1 << 12;

/// A comparison, and the same turned to have the counter on its left.
struct CounterTest {
  Value* compare;
  Condition condition;
};

std::optional<CounterTest> findCounterTest(const CountedLoop& counted) {
  for (const Block* block : std::span(counted.loop->blocks).subspan(1)) {
    for (Value* compare : block->instructions()) {
      if (!compare->is(Op::ICmp) || !compare->isUsed() || isEquality(compare->predicate) ||
          isUnsigned(compare->predicate)) {
        continue;
      }
      Condition condition =
          compare->operand(0) == counted.counter ? conditionOf(compare) : conditionOf(compare).mirrored();
      if (condition.left == counted.counter && !counted.loop->defines(condition.right)) {
        return CounterTest{compare, condition};
      }
    }
  }
  return std::nullopt;
}

/// Puts before the loop a copy that runs while the counter is below `limit`, or at most `limit`.
void cut(const CountedLoop& counted, Value* limit, bool isInclusive, Cloner& cloner) {
  Builder builder(counted.loop->preheader()->terminator());
  Value* bound = nullptr;
  if (isInclusive) {
    Value* pastLimit = emitBinaryWith(builder, Op::Add, limit, 1);
    bound = builder.select(builder.compare(Predicate::Lt, limit, counted.bound), pastLimit, counted.bound);
  } else {
    bound = emitBinary(builder, Op::SMin, counted.bound, limit);
  }
  Value* resume = emitBinary(builder, Op::SMax, bound, counted.start);
  copyLoopBefore(counted, cloner);
  cloner[counted.test]->setOperand(counted.test->operand(0) == counted.counter ? 1 : 0, bound);
  counted.counter->setOperand(counted.counter->incomingIndex(counted.loop->preheader()), resume);
}

void cutAtTest(const CountedLoop& counted, const CounterTest& test) {
  Function& function = counted.body->function;
  Predicate predicate = test.condition.predicate;
  bool holdsFirst = predicate == Predicate::Lt || predicate == Predicate::Le;
  Cloner cloner(function);
  cut(counted, test.condition.right, predicate == Predicate::Le || predicate == Predicate::Gt, cloner);
  cloner[test.compare]->replaceWith(function.constant(i1, holdsFirst ? 1 : 0));
  test.compare->replaceWith(function.constant(i1, holdsFirst ? 0 : 1));
}

/// The invariant `k` of a load that differs from a store only in having that in place of the counter.
Value* crossedSubscript(const Value* store, const Value* load, const CountedLoop& counted) {
  const Value* written = store->operand(0);
  const Value* read = load->operand(0);
  if (counted.loop->defines(read) || !haveSameShape(written, accessType(store).bytes(), read, load->type.bytes()) ||
      written->indexCount() == 0) {
    return nullptr;
  }
  unsigned last = written->indexCount() - 1;
  for (unsigned i = 0; i < last; ++i) {
    if (written->index(i) != read->index(i)) return nullptr;
  }
  auto [moving, fixed] = withoutCommonTerms(written->index(last), read->index(last));
  return moving == counted.counter && fixed->type == moving->type && !counted.loop->defines(fixed) ? fixed : nullptr;
}

Value* findCrossing(const CountedLoop& counted, const Dependences& dependences) {
  std::vector<Value*> accesses = plainAccessesOf(*counted.loop).value_or(std::vector<Value*>());
  for (const Value* store : accesses) {
    for (const Value* load : accesses) {
      Value* subscript = store->is(Op::Store) && load->is(Op::Load) ? crossedSubscript(store, load, counted) : nullptr;
      if (subscript && !dependences.areApart(store, load, *counted.loop)) return subscript;
    }
  }
  return nullptr;
}

void isolateIteration(Loop& loop, Value* iteration) {
  Cloner before(loop.header->function);
  cut(*asCounted(loop), iteration, false, before);
  Cloner single(loop.header->function);
  cut(*asCounted(loop), iteration, true, single);
  single[loop.header]->terminator()->isShortLoop = true;
}

/// How many times the counter a value is, and the most that any step on the way to it is.
struct Growth {
  double factor;
  double peak;
};

std::optional<Growth> growthOf(Value* value, const Value* counter, unsigned depth = 0) {
  if (value == counter) return Growth{1, 1};
  std::optional<Scaled> scaled = asScaled(value);
  int64_t divisor = constantDivisorOf(value);
  if (depth == maxGrowthSteps || (!scaled && divisor == 0)) return std::nullopt;
  std::optional<Growth> growth = growthOf(value->operand(0), counter, depth + 1);
  if (!growth) return std::nullopt;
  double factor = scaled ? growth->factor * std::abs(static_cast<double>(scaled->factor))
                         : growth->factor / static_cast<double>(divisor);
  return Growth{factor, std::max(factor, growth->peak)};
}

/// The counter below which no product wraps that a division undoes, if the loop may get that far.
std::optional<int64_t> findWrappingPoint(const CountedLoop& counted, const Ranges& ranges) {
  double peak = 0;
  for (const Value* division : counted.body->instructions()) {
    int64_t divisor = constantDivisorOf(division);
    std::optional<Scaled> scaled = divisor > 1 ? asScaled(division->operand(0)) : std::nullopt;
    if (!scaled || scaled->factor % divisor != 0) continue;
    if (std::optional<Growth> growth = growthOf(division->operand(0), counted.counter)) {
      peak = std::max(peak, growth->peak);
    }
  }
  if (peak < 2) return std::nullopt;
  auto point = static_cast<int64_t>(static_cast<double>(fullRange(counted.counter->type).max) / peak);
  Range range = ranges.at(counted.counter, counted.body);
  bool isWorthIt = range.min > -point && range.max > point && point >= minWrappingPoint;
  return isWorthIt ? std::optional(point) : std::nullopt;
}

bool isCandidate(Loop& loop, const Ranges& ranges) {
  std::optional<CountedLoop> counted = loop.isInnermost() && !isShortLoop(loop) ? asPlainCounted(loop) : std::nullopt;
  return counted && counted->step == 1 && counted->predicate == Predicate::Lt &&
         loop.instructionCount() <= maxLoopSize && counted->expectedMaxTrips(ranges) >= minTrips &&
         plainAccessesOf(loop);
}

}  // namespace

bool splitRanges(Function& function, Context& context) {
  if (!hasCycle(function) || isTooLargeToGrow(function)) return false;
  LoopAnalyses analyses(function);
  Dependences dependences = analyses.dependences();
  bool changed = false;
  for (Loop* loop : analyses.loops.innerFirst()) {
    if (!isCandidate(*loop, analyses.ranges())) continue;
    unsigned cuts = 0;
    for (; cuts < maxCuts; ++cuts) {
      std::optional<CounterTest> test = findCounterTest(*asCounted(*loop));
      if (!test) break;
      cutAtTest(*asCounted(*loop), *test);
    }
    context.count("split-range.test", cuts);
    Value* crossing = cuts == 0 ? findCrossing(*asCounted(*loop), dependences) : nullptr;
    if (crossing) {
      isolateIteration(*loop, crossing);
      context.count("split-range.crossing");
    }
    std::optional<int64_t> point =
        cuts == 0 && !crossing ? findWrappingPoint(*asCounted(*loop), analyses.ranges()) : std::nullopt;
    if (point) {
      Cloner cloner(function);
      cut(*asCounted(*loop), function.constant(asCounted(*loop)->counter->type, *point), false, cloner);
      context.count("split-range.wrapping");
    }
    changed |= cuts > 0 || crossing || point;
  }
  return changed;
}

}  // namespace midend
