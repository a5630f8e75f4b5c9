#include "midend/vector/checks.h"

#include "midend/analysis/evolution.h"
#include "midend/analysis/objects.h"
#include "midend/analysis/purity.h"
#include "midend/loop/building.h"
#include "midend/loop/trips.h"
#include "midend/utils/emit.h"

namespace midend {
namespace {

using namespace ir;

/// An access's first address as a number, and how it moves.
struct Walk {
  Value* start;
  int64_t step;
  int64_t bytes;
};

class CheckEmitter {
 public:
  CheckEmitter(Builder& builder, const Plan& plan, Value* trips)
      : builder_(builder), plan_(plan), trips_(emitResize(builder, trips, i64, false)) {}

  Value* staysApart(const OverlapCheck& check) {
    Walk first = walkOf(check.first);
    Walk second = walkOf(check.second);
    if (first.step == second.step && first.bytes == second.bytes && magnitude(first.step) == magnitude(first.bytes)) {
      // Harm needs the second access to be ahead of the first by less than one round of the vector loop.
      Value* lead = first.step > 0 ? builder_.binary(Op::Sub, second.start, first.start)
                                   : builder_.binary(Op::Sub, first.start, second.start);
      int64_t round = first.bytes * plan_.lanes * plan_.parts;
      return builder_.compare(Predicate::UGe, builder_.binaryWith(Op::Add, lead, -1),
                              builder_.constant(i64, round - 1));
    }
    auto [firstLow, firstHigh] = spanOf(first);
    auto [secondLow, secondHigh] = spanOf(second);
    Value* endsBefore = builder_.compare(Predicate::Le, firstHigh, secondLow);
    return builder_.binary(Op::Or, endsBefore, builder_.compare(Predicate::Le, secondHigh, firstLow));
  }

  Value* staysInside(Value* access) {
    auto [low, high] = spanOf(walkOf(access));
    Value* object = underlyingObject(access->operand(0));
    Value* start = builder_.convert(Op::PtrToInt, object, i64);
    Value* startsInside = builder_.compare(Predicate::Le, start, low);
    Value* end = builder_.binaryWith(Op::Add, start, objectSize(object));
    return builder_.binary(Op::And, startsInside, builder_.compare(Predicate::Le, high, end));
  }

 private:
  Walk walkOf(const Value* access) {
    Value* start = builder_.convert(Op::PtrToInt, emitFirstValue(builder_, access->operand(0), plan_.loop()), i64);
    Linear step = *Evolution(plan_.loop(), &plan_.isUniform).byteStepOf(access->operand(0));
    return {start, step.constant(), accessType(access).bytes()};
  }

  /// The lowest address touched, and the one past the highest.
  std::pair<Value*, Value*> spanOf(const Walk& walk) {
    Value* firstEnd = builder_.binaryWith(Op::Add, walk.start, walk.bytes);
    if (walk.step == 0) return {walk.start, firstEnd};
    if (walk.step > 0) return {walk.start, emitScaledAdd(builder_, walk.start, trips_, walk.step)};
    return {emitScaledAdd(builder_, firstEnd, trips_, walk.step), firstEnd};
  }

  Builder& builder_;
  const Plan& plan_;
  Value* trips_;
};

}  // namespace

Value* emitChecks(Builder& builder, const Plan& plan, Value* trips) {
  if (plan.overlapChecks.empty() && plan.boundsChecks.empty()) return nullptr;
  CheckEmitter emitter(builder, plan, trips);
  // The spans of a 64-bit count might overflow.
  constexpr int64_t maxTrips = int64_t{1} << 40;
  Value* passes = trips->type == i64 ? builder.compare(Predicate::ULt, trips, builder.constant(i64, maxTrips))
                                     : builder.constant(i1, 1);
  for (const OverlapCheck& check : plan.overlapChecks) {
    passes = emitBinary(builder, Op::And, passes, emitter.staysApart(check));
  }
  for (Value* access : plan.boundsChecks) passes = emitBinary(builder, Op::And, passes, emitter.staysInside(access));
  return passes;
}

}  // namespace midend
