#include "midend/nest/interchange.h"

#include "midend/analysis/reduction.h"
#include "midend/context.h"
#include "midend/loop/building.h"
#include "midend/loop/edited_loops.h"
#include "midend/loop/trips.h"
#include "midend/nest/nest.h"
#include "midend/utils/cfg.h"

namespace midend {
namespace {

using namespace ir;

/// A nest of depth n needs up to n - 1 rounds for a loop to get all the way in or out.
constexpr unsigned maxRounds = 3;
constexpr int64_t minGain = cacheLineBytes / 4;

/// Whether an outer phi does nothing but hand an inner reduction's total from one run of that loop to the next.
bool continuesInnerReduction(const Value* phi, const Nest& nest) {
  const Loop& inner = *nest.inner.loop;
  const Value* total = phi->incomingFrom(nest.outer.loop->latch());
  if (!total->is(Op::Phi) || total->block != inner.header || !reductionOf(total, inner)) return false;
  for (const Use* use : phi->uses()) {
    if (nest.outer.loop->defines(use->user) && use->user != total) return false;
  }
  return total->incomingFrom(inner.preheader()) == phi;
}

unsigned phiCount(const Loop& loop) {
  unsigned count = 0;
  for (const Value* phi = loop.header->first(); phi->is(Op::Phi); phi = phi->next) ++count;
  return count;
}

bool carriesOnlyReductions(const Nest& nest) {
  const Loop& outer = *nest.outer.loop;
  const Loop& inner = *nest.inner.loop;
  for (const Value* phi : outer.header->phis()) {
    if (phi != nest.outer.counter && !continuesInnerReduction(phi, nest)) return false;
  }
  // Each outer phi has its partner now, so equal counts leave no inner one over.
  if (phiCount(outer) != phiCount(inner)) return false;
  return !outer.isUsedOutside(nest.outer.counter) && !inner.isUsedOutside(nest.inner.counter);
}

/// Why the loops cannot change places, or null.
const char* obstacle(const Nest& nest, LoopAnalyses& analyses) {
  if (!nest.isRectangular()) return "the inner loop's range depends on the outer loop";
  if (!nest.isPerfect(analyses.alias)) return "the outer loop has work of its own";
  if (!carriesOnlyReductions(nest)) return "a variable carries a value from one iteration to the next";
  if (!hasExactTrips(nest.outer, &analyses.ranges()) || !hasExactTrips(nest.inner, &analyses.ranges())) {
    return "a counter may wrap";
  }
  if (!analyses.dependences().allowsInterchange(nest.accesses, nest.outer, nest.inner)) {
    return "it would reverse a dependence";
  }
  return nullptr;
}

/// Makes `target` count as `model` does, with a new counter.
Value* installCounter(const CountedLoop& target, const CountedLoop& model) {
  Value* counter =
      addInduction(*target.loop, model.start, target.body->function.constant(model.counter->type, model.step));
  replaceTest(target, model.predicate, counter, model.bound);
  return counter;
}

void interchange(const Nest& nest) {
  hideFromDebugger(*nest.outer.loop);
  Value* innerStart = nest.inner.body->firstNonPhi();
  for (Value* instruction : nest.before) instruction->moveBefore(innerStart);
  Value* outerCounter = installCounter(nest.outer, nest.inner);
  Value* innerCounter = installCounter(nest.inner, nest.outer);
  nest.outer.counter->replaceWith(innerCounter);
  nest.inner.counter->replaceWith(outerCounter);
  eraseIfDead(nest.outer.next);
  eraseIfDead(nest.inner.next);
}

bool interchangeOnce(Function& function, Context& context, bool explains) {
  LoopAnalyses analyses(function);
  std::vector<Nest> chosen;
  EditedLoops edited;
  for (Loop* loop : analyses.loops.innerFirst()) {
    std::optional<Nest> nest = edited.overlaps(*loop) ? std::nullopt : asNest(*loop);
    if (!nest || interchangeGain(*nest) < minGain) continue;
    if (const char* reason = obstacle(*nest, analyses)) {
      if (explains) context.remark(loop->location(), std::string("did not interchange these loops: ") + reason);
      continue;
    }
    context.remark(loop->location(), "interchanged this loop with the one inside it");
    edited.add(*loop);
    chosen.push_back(std::move(*nest));
  }
  for (const Nest& nest : chosen) interchange(nest);
  context.count("interchange.nest", chosen.size());
  return !chosen.empty();
}

}  // namespace

bool interchangeLoops(Function& function, Context& context) {
  if (!hasCycle(function)) return false;
  unsigned rounds = 0;
  for (; rounds < maxRounds && interchangeOnce(function, context, rounds == 0); ++rounds) function.normalize();
  return rounds > 0;
}

}  // namespace midend
