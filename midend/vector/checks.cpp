#include "midend/vector/checks.h"

#include "midend/analysis/objects.h"
#include "midend/analysis/purity.h"
#include "midend/loop/walks.h"
#include "midend/utils/emit.h"

namespace midend {
namespace {

using namespace ir;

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
    Span firstSpan = emitSpan(builder_, first, trips_);
    return emitAreApart(builder_, firstSpan, emitSpan(builder_, second, trips_));
  }

  Value* staysInside(Value* access) {
    auto [low, high] = emitSpan(builder_, walkOf(access), trips_);
    Value* object = underlyingObject(access->operand(0));
    Value* start = builder_.convert(Op::PtrToInt, object, i64);
    Value* startsInside = builder_.compare(Predicate::Le, start, low);
    Value* end = builder_.binaryWith(Op::Add, start, objectSize(object));
    return builder_.binary(Op::And, startsInside, builder_.compare(Predicate::Le, high, end));
  }

 private:
  Walk walkOf(const Value* access) {
    return emitWalk(builder_, access, plan_.loop(), plan_.patterns.at(access).byteStep);
  }

  Builder& builder_;
  const Plan& plan_;
  Value* trips_;
};

}  // namespace

Value* emitChecks(Builder& builder, const Plan& plan, Value* trips) {
  if (plan.overlapChecks.empty() && plan.boundsChecks.empty()) return nullptr;
  CheckEmitter emitter(builder, plan, trips);
  Value* passes = emitFitsSpans(builder, trips);
  for (const OverlapCheck& check : plan.overlapChecks) {
    passes = emitBinary(builder, Op::And, passes, emitter.staysApart(check));
  }
  for (Value* access : plan.boundsChecks) passes = emitBinary(builder, Op::And, passes, emitter.staysInside(access));
  return passes;
}

}  // namespace midend
