#include "midend/loop/walks.h"

#include "midend/analysis/purity.h"
#include "midend/loop/trips.h"
#include "midend/utils/emit.h"

namespace midend {

using namespace ir;

Walk emitWalk(Builder& builder, const Value* access, const Loop& loop, int64_t step) {
  Value* start = builder.convert(Op::PtrToInt, emitFirstValue(builder, access->operand(0), loop), i64);
  return {start, step, accessType(access).bytes()};
}

Span emitSpan(Builder& builder, const Walk& walk, Value* trips) {
  Value* firstEnd = builder.binaryWith(Op::Add, walk.start, walk.bytes);
  if (walk.step == 0) return {walk.start, firstEnd};
  if (walk.step > 0) return {walk.start, emitScaledAdd(builder, walk.start, trips, walk.step)};
  return {emitScaledAdd(builder, firstEnd, trips, walk.step), firstEnd};
}

Value* emitFitsSpans(Builder& builder, Value* trips) {
  constexpr int64_t maxTrips = int64_t{1} << 40;
  if (trips->type != i64) return builder.constant(i1, 1);
  return builder.compare(Predicate::ULt, trips, builder.constant(i64, maxTrips));
}

Value* emitAreApart(Builder& builder, Span first, Span second) {
  Value* endsBefore = builder.compare(Predicate::Le, first.high, second.low);
  return builder.binary(Op::Or, endsBefore, builder.compare(Predicate::Le, second.high, first.low));
}

}  // namespace midend
