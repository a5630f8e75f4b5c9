#include "midend/parallel/independence.h"

#include <map>

#include "midend/parallel/footprint.h"
#include "midend/utils/emit.h"

namespace midend {
namespace {

using namespace ir;

/// The first and the last of some bytes.
struct Stretch {
  Value* low;
  Value* high;
};

class Checker {
 public:
  Checker(Builder& builder, const ParallelPlan& plan, Value* trips)
      : builder_(builder),
        plan_(plan),
        zero_(builder.constant(i64, 0)),
        last_(emitBinaryWith(builder, Op::Add, trips, -1)),
        footprints_(builder, plan, last_) {}

  Independence run() {
    std::vector<Value*> conditions;
    for (const Conflict& conflict : plan_.conflicts) conditions.push_back(isHarmless(conflict));
    conditions.push_back(footprints_.areValid());
    return {combine(Op::And, conditions), alone_ ? alone_ : builder_.constant(i64, -1)};
  }

 private:
  Value* combine(Op op, const std::vector<Value*>& conditions) {
    Value* result = conditions.front();
    for (Value* condition : std::span(conditions).subspan(1)) result = builder_.binary(op, result, condition);
    return result;
  }

  Value* less(Value* a, Value* b) { return builder_.compare(Predicate::Lt, a, b); }
  Value* plus(Value* value, int64_t amount) { return emitBinaryWith(builder_, Op::Add, value, amount); }

  Bounds footprintOf(const MemoryAccess& access) {
    auto [entry, isNew] = known_.try_emplace({access.instruction, access.isWrite});
    if (isNew) entry->second = footprints_.footprintOf(access);
    return entry->second;
  }

  Value* isHarmless(const Conflict& conflict) {
    Bounds written = footprintOf(conflict.write);
    Bounds other = footprintOf(conflict.other);
    Stretch allOfOther = over(other, zero_, last_);
    if (footprintMoves(conflict.other, plan_)) {
      return combine(Op::Or, {misses(written, zero_, last_, allOfOther), takeTurns(written, other)});
    }
    if (!alone_) alone_ = iterationThatWrites(written, allOfOther);
    return combine(Op::And, {misses(written, zero_, plus(alone_, -1), allOfOther),
                             misses(written, plus(alone_, 1), last_, allOfOther)});
  }

  /// All that the iterations from `first` to `last` touch.
  Stretch over(const Bounds& bounds, Value* first, Value* last) {
    auto extreme = [&](Op op, const Line& line) {
      Value* atFirst = footprints_.at(line, first);
      return builder_.binary(op, atFirst, footprints_.at(line, last));
    };
    return {extreme(Op::SMin, bounds.low), extreme(Op::SMax, bounds.high)};
  }

  /// Whether none of the iterations from `first` to `last` touches the stretch.
  Value* misses(const Bounds& bounds, Value* first, Value* last, Stretch stretch) {
    Stretch touched = over(bounds, first, last);
    return combine(Op::Or, {less(last, first), less(touched.high, stretch.low), less(stretch.high, touched.low)});
  }

  /// A guess, which the caller checks. It lies between -1 and the number of trips.
  Value* iterationThatWrites(const Bounds& written, Stretch stretch) {
    Value* rises = less(zero_, written.low.step);
    Value* fromBelow = builder_.binary(Op::Sub, stretch.low, written.low.start);
    Value* fromAbove = builder_.binary(Op::Sub, written.high.start, stretch.high);
    Value* distance = builder_.select(rises, fromBelow, fromAbove);
    Value* stride = builder_.binaryWith(Op::SMax, builder_.unary(Op::Abs, written.low.step), 1);
    Value* iteration = builder_.binaryWith(Op::SMax, builder_.binary(Op::SDiv, distance, stride), -1);
    return builder_.binary(Op::SMin, iteration, plus(last_, 1));
  }

  /// Whether both accesses of each iteration lie wholly below those of the next, or wholly above them.
  Value* takeTurns(const Bounds& a, const Bounds& b) {
    Value* rising = combine(
        Op::And, {staysBelow(a, 0, b, 1), staysBelow(b, 0, a, 1), less(zero_, a.low.step), less(zero_, b.low.step)});
    Value* falling = combine(
        Op::And, {staysBelow(a, 1, b, 0), staysBelow(b, 1, a, 0), less(a.high.step, zero_), less(b.high.step, zero_)});
    return builder_.binary(Op::Or, rising, falling);
  }

  /// Whether `a` in iteration t + aheadA is below `b` in t + aheadB. For lines, the first and last t speak for all.
  Value* staysBelow(const Bounds& a, int64_t aheadA, const Bounds& b, int64_t aheadB) {
    auto holdsAt = [&](Value* t) {
      Value* top = footprints_.at(a.high, plus(t, aheadA));
      return less(top, footprints_.at(b.low, plus(t, aheadB)));
    };
    return combine(Op::And, {holdsAt(zero_), holdsAt(plus(last_, -1))});
  }

  Builder& builder_;
  const ParallelPlan& plan_;
  Value* zero_;
  Value* last_;
  FootprintEmitter footprints_;
  Value* alone_ = nullptr;
  std::map<std::pair<const Value*, bool>, Bounds> known_;
};

}  // namespace

Independence emitIndependenceCheck(Builder& builder, const ParallelPlan& plan, Value* trips) {
  if (plan.conflicts.empty()) return {builder.constant(i1, 1), builder.constant(i64, -1)};
  return Checker(builder, plan, trips).run();
}

}  // namespace midend
