#include "midend/nest/tile.h"

#include <algorithm>

#include "midend/context.h"
#include "midend/loop/building.h"
#include "midend/loop/edited_loops.h"
#include "midend/loop/trips.h"
#include "midend/nest/nest.h"
#include "midend/utils/cfg.h"
#include "midend/utils/emit.h"

namespace midend {
namespace {

using namespace ir;

/// A multiple of what the vectoriser takes in one iteration.
constexpr int64_t stripLength = 64;
constexpr uint64_t minTrips = 4 * stripLength;
constexpr uint64_t cacheBytes = 256 * uint64_t{1024};

bool sweepsSameMatrix(const Nest& nest, const Ranges& ranges) {
  if (nest.inner.loop->children.size() != 1) return false;
  std::optional<CountedLoop> deepest = asPlainCounted(*nest.inner.loop->children[0]);
  if (!deepest || deepest->expectedMaxTrips(ranges) < minTrips) return false;
  uint64_t elements = deepest->expectedMaxTrips(ranges) * std::min(nest.inner.expectedMaxTrips(ranges), cacheBytes);
  return std::ranges::any_of(nest.accesses, [&](const Value* access) {
    return strideAlong(access, nest.outer) == 0 && strideAlong(access, nest.inner) != 0 &&
           strideAlong(access, *deepest) != 0 && elements * rangeOf(access).bytes > cacheBytes;
  });
}

bool walksByColumns(const Nest& nest) {
  return nest.inner.loop->isInnermost() && std::ranges::any_of(nest.accesses, [&](const Value* access) {
           uint64_t across = strideAlong(access, nest.outer);
           return across != 0 && across < cacheLineBytes && strideAlong(access, nest.inner) > 16 * cacheLineBytes;
         });
}

bool shouldTile(const Nest& nest, LoopAnalyses& analyses) {
  if (nest.inner.step != 1 || nest.inner.predicate != Predicate::Lt || !nest.isRectangular()) return false;
  if (!carriesOnlyCounter(nest.outer) || !carriesOnlyCounter(nest.inner) || !nest.isPerfect(analyses.alias)) {
    return false;
  }
  const Ranges& ranges = analyses.ranges();
  return nest.inner.expectedMaxTrips(ranges) >= minTrips && hasExactTrips(nest.outer, &ranges) &&
         (sweepsSameMatrix(nest, ranges) || walksByColumns(nest)) &&
         analyses.dependences().allowsInterchange(nest.accesses, nest.outer, nest.inner);
}

void tile(const Nest& nest) {
  const CountedLoop& inner = nest.inner;
  Block* afterNest = splitEdge(nest.outer.loop->header, nest.outer.exit);
  Prologue prologue(*nest.outer.loop);
  Builder& builder = prologue.builder;
  NewLoop strips(builder, {inner.start, Predicate::Lt, inner.bound, stripLength});
  Value* left = builder.binary(Op::Sub, inner.bound, strips.counter);
  Value* stripEnd = builder.binary(Op::Add, strips.counter, builder.binaryWith(Op::UMin, left, stripLength));
  prologue.close();
  inner.counter->setOperand(inner.counter->incomingIndex(inner.loop->preheader()), strips.counter);
  replaceTest(inner, Predicate::Lt, inner.counter, stripEnd);

  // The next strip starts at this one's end, which unlike a fixed step cannot wrap.
  Builder(strips.exit).jump(nest.outer.exit);
  copyIncoming(nest.outer.exit, afterNest, strips.exit);
  replaceWithJump(afterNest, strips.header);
  strips.counter->addIncoming(stripEnd, afterNest);
}

}  // namespace

bool tileLoops(Function& function, Context& context) {
  if (!hasCycle(function)) return false;
  LoopAnalyses analyses(function);
  std::vector<Nest> chosen;
  EditedLoops edited;
  for (Loop* loop : analyses.loops.innerFirst()) {
    std::optional<Nest> nest = edited.overlaps(*loop) ? std::nullopt : asNest(*loop);
    if (!nest || !shouldTile(*nest, analyses)) continue;
    edited.add(*loop);
    chosen.push_back(std::move(*nest));
  }
  for (const Nest& nest : chosen) {
    hideFromDebugger(*nest.outer.loop);
    context.remark(nest.outer.loop->location(), "tiled this loop with the one inside it");
    tile(nest);
  }
  context.count("tile.nest", chosen.size());
  return !chosen.empty();
}

}  // namespace midend
