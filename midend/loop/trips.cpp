#include "midend/loop/trips.h"

#include "midend/utils/clone.h"
#include "midend/utils/emit.h"

namespace midend {
namespace {

using namespace ir;

Value* emitFirstValue(Builder& builder, Value* value, const Loop& loop, Cloner& cloner) {
  if (!loop.defines(value) || cloner.has(value)) return cloner[value];
  if (value->is(Op::Phi)) {
    cloner.map(value, value->operand(loop.contains(value->incomingBlock(0)) ? 1 : 0));
    return cloner[value];
  }
  for (Value* operand : value->operands()) emitFirstValue(builder, operand, loop, cloner);
  Value* first = cloner.clone(value, builder);
  first->location.point = 0;
  return first;
}

}  // namespace

Value* emitTrips(Builder& builder, const CountedLoop& counted) {
  Type type = counted.counter->type;
  if (std::optional<uint64_t> trips = counted.constantTrips()) {
    return builder.constant(type, static_cast<int64_t>(*trips));
  }
  Value* low = counted.step > 0 ? counted.start : counted.bound;
  Value* high = counted.step > 0 ? counted.bound : counted.start;
  auto stride = static_cast<int64_t>(magnitude(counted.step));
  if (counted.predicate == Predicate::Ne) {
    return emitBinaryWith(builder, Op::UDiv, emitBinary(builder, Op::Sub, high, low), stride);
  }
  if (stride == 1 && !counted.isInclusive()) {
    Value* top = emitBinary(builder, isUnsigned(counted.predicate) ? Op::UMax : Op::SMax, high, low);
    return emitBinary(builder, Op::Sub, top, low);
  }
  Value* span =
      emitBinaryWith(builder, Op::Sub, emitBinary(builder, Op::Sub, high, low), counted.isInclusive() ? 0 : 1);
  Value* trips = emitBinaryWith(builder, Op::Add, emitBinaryWith(builder, Op::UDiv, span, stride), 1);
  return builder.select(builder.compare(counted.predicate, counted.start, counted.bound), trips,
                        builder.constant(type, 0));
}

bool hasExactTrips(const CountedLoop& counted, const Ranges* ranges) {
  bool meetsBound = counted.predicate == Predicate::Ne && magnitude(counted.step) == 1;
  return meetsBound || counted.constantTrips() || counted.cannotWrap(ranges);
}

Value* emitValueAfter(Builder& builder, const Induction& induction, Value* trips) {
  Value* count = emitResize(builder, trips, induction.step.type(), false);
  if (induction.phi->type == ptr) return builder.address(induction.start, count, induction.step.constant());
  if (induction.step.isConstant()) return emitScaledAdd(builder, induction.start, count, induction.step.constant());
  return emitBinary(builder, Op::Add, induction.start,
                    emitBinary(builder, Op::Mul, count, emitLinear(builder, induction.step)));
}

Value* emitFirstValue(Builder& builder, Value* value, const Loop& loop) {
  Cloner cloner(builder.function());
  cloner.runsBeforeOriginal = true;
  return emitFirstValue(builder, value, loop, cloner);
}

}  // namespace midend
