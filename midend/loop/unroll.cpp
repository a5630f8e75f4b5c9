#include "midend/loop/unroll.h"

#include <algorithm>

#include "midend/analysis/cost.h"
#include "midend/analysis/evolution.h"
#include "midend/context.h"
#include "midend/loop/analyses.h"
#include "midend/loop/unrolling.h"

namespace midend {
namespace {

using namespace ir;

constexpr uint64_t maxShortTrips = 32;
constexpr uint64_t maxShortSize = 200;
constexpr uint64_t maxPartialSize = 36;
constexpr unsigned maxFactor = 4;
/// How often a partly unrolled loop must be able to go round.
constexpr uint64_t minRounds = 4;

void unrollPartly(const CountedLoop& counted, unsigned factor) {
  const Loop& loop = *counted.loop;
  Prologue prologue(loop);
  Builder& builder = prologue.builder;
  Counting groups = emitCountingByGroups(builder, counted, factor);
  NewLoop unrolled(builder, groups);
  std::vector<Value*> phis;
  for (const Value* phi : loop.header->phis()) {
    phis.push_back(phi == counted.counter ? unrolled.counter : unrolled.addPhi(prologue.startOf(phi)));
  }
  std::vector<Value*> values = phis;
  for (unsigned i = 0; i < factor; ++i) emitIteration(builder, counted, values);
  for (size_t i = 0; i < phis.size(); ++i) {
    if (phis[i] != unrolled.counter) phis[i]->addIncoming(values[i], builder.block());
  }
  unrolled.close(builder);
  std::ranges::replace(phis, unrolled.counter, groups.bound);
  resumeWith(loop, phis, prologue);
  loop.header->terminator()->isShortLoop = true;
}

bool isShortEnough(uint64_t trips, const Body& body) {
  return trips <= 1 || (trips <= maxShortTrips && trips * body.cost <= maxShortSize && !body.hasCall);
}

/// `strength-reduce` can follow `a[i * n]` one step at a time, but cannot tell that several steps at once do not wrap.
bool hasVariableStride(const Loop& loop) {
  return std::ranges::any_of(plainAccessesOf(loop).value_or(std::vector<Value*>()), [&](const Value* access) {
    std::optional<Linear> step = Evolution(loop).byteStepOf(access->operand(0));
    return step && !step->isConstant();
  });
}

unsigned partialFactor(const CountedLoop& counted, const Body& body, const Ranges& ranges) {
  if (body.hasCall || body.hasVectors || hasVariableStride(*counted.loop)) return 1;
  for (const Loop* loop = counted.loop; loop; loop = loop->parent) {
    if (isShortLoop(*loop)) return 1;
  }
  unsigned factor = maxFactor;
  uint64_t trips = counted.expectedMaxTrips(ranges);
  while (factor > 1 && (factor * body.cost > maxPartialSize || trips < minRounds * factor)) factor /= 2;
  return factor;
}

}  // namespace

bool unrollLoops(Function& function, Context& context) {
  if (!hasCycle(function) || isTooLargeToGrow(function)) return false;
  LoopAnalyses analyses(function);
  const Ranges& ranges = analyses.ranges();
  bool changed = false;
  for (const CountedLoop& counted : innermostCountedLoops(analyses.loops)) {
    Body body = measureBody(counted);
    std::optional<uint64_t> trips = counted.constantTrips();
    if (trips && isShortEnough(*trips, body)) {
      unrollWholly(counted, *trips);
      context.count("unroll.whole");
    } else if (unsigned factor = partialFactor(counted, body, ranges); factor > 1) {
      unrollPartly(counted, factor);
      context.count("unroll.partial");
    } else {
      continue;
    }
    changed = true;
  }
  return changed;
}

}  // namespace midend
