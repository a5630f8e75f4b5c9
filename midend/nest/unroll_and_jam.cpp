#include "midend/nest/unroll_and_jam.h"

#include <algorithm>

#include "midend/context.h"
#include "midend/loop/building.h"
#include "midend/nest/nest.h"
#include "midend/utils/emit.h"

namespace midend {
namespace {

using namespace ir;

constexpr unsigned factor = 4;
constexpr unsigned maxInnerSize = 24;

bool shouldJam(const Nest& nest, LoopAnalyses& analyses) {
  const Loop& inner = *nest.inner.loop;
  if (inner.blocks.size() != 2 || inner.instructionCount() > maxInnerSize || nest.inner.body->hasPhis()) return false;
  if (!nest.isRectangular() || !carriesOnlyCounter(nest.outer) || !carriesOnlyCounter(nest.inner)) return false;
  auto isUpdatedAgain = [&](const Value* access) {
    uint64_t along = strideAlong(access, nest.inner);
    return access->is(Op::Store) && strideAlong(access, nest.outer) == 0 && along != 0 && along < cacheLineBytes;
  };
  return std::ranges::any_of(nest.accesses, isUpdatedAgain) && nest.isPerfect(analyses.alias) &&
         nest.outer.expectedMaxTrips(analyses.ranges()) >= 2 * uint64_t{factor} &&
         analyses.dependences().allowsInterchange(nest.accesses, nest.outer, nest.inner);
}

void jam(const Nest& nest) {
  const CountedLoop& outer = nest.outer;
  Prologue prologue(*outer.loop);
  Builder& builder = prologue.builder;
  Value* trips = emitBinaryWith(builder, Op::And, emitTrips(builder, outer), -int64_t{factor});
  Value* end = emitScaledAdd(builder, outer.start, trips, outer.step);
  NewLoop jammed(builder, {outer.start, Predicate::Ne, end, outer.step * factor});

  std::vector<Cloner> copies(factor, Cloner(builder.function()));
  for (unsigned i = 0; i < factor; ++i) {
    copies[i].map(outer.counter, emitBinaryWith(builder, Op::Add, jammed.counter, outer.step * i));
    for (const Value* instruction : nest.before) copies[i].clone(instruction, builder);
  }
  builder.location = nest.inner.loop->location();
  NewLoop inner(builder, countingOf(nest.inner));
  for (Cloner& copy : copies) {
    copy.map(nest.inner.counter, inner.counter);
    for (const Value* instruction : LinkedRange(nest.inner.body->first(), nest.inner.body->terminator())) copy.clone(instruction, builder);
  }
  inner.close(builder);
  jammed.close(builder);
  prologue.setStart(outer.counter, end);
  prologue.close();
  outer.loop->header->terminator()->isShortLoop = true;
}

}  // namespace

bool unrollAndJam(Function& function, Context& context) {
  if (!hasCycle(function)) return false;
  LoopAnalyses analyses(function);
  std::vector<Nest> chosen;
  for (Loop* loop : analyses.loops.innerFirst()) {
    std::optional<Nest> nest = asNest(*loop);
    if (nest && shouldJam(*nest, analyses)) chosen.push_back(std::move(*nest));
  }
  for (const Nest& nest : chosen) {
    context.remark(nest.outer.loop->location(), "unrolled this loop and jammed the copies of the one inside it");
    jam(nest);
  }
  context.count("unroll-and-jam.nest", chosen.size());
  return !chosen.empty();
}

}  // namespace midend
