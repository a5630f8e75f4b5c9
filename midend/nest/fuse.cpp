#include "midend/nest/fuse.h"

#include <algorithm>

#include "midend/analysis/purity.h"
#include "midend/context.h"
#include "midend/loop/building.h"
#include "midend/loop/trips.h"
#include "midend/nest/nest.h"

namespace midend {
namespace {

using namespace ir;

constexpr unsigned maxFusedSize = 60;

struct Candidate {
  CountedLoop counted;
  std::vector<Value*> accesses;
};

std::optional<Candidate> asCandidate(Loop& loop, LoopAnalyses& analyses) {
  std::optional<CountedLoop> counted = loop.blocks.size() == 2 ? asPlainCounted(loop) : std::nullopt;
  if (!counted || !carriesOnlyCounter(*counted) || counted->body->hasPhis()) return std::nullopt;
  for (const Value* instruction : counted->body->instructions()) {
    if (instruction->is(Op::Call) || (isDivision(instruction->op) && !isSafeToSpeculate(instruction))) {
      return std::nullopt;
    }
  }
  std::optional<std::vector<Value*>> accesses = plainAccessesOf(loop);
  if (!accesses || !hasExactTrips(*counted, &analyses.ranges())) return std::nullopt;
  for (const Value* a : *accesses) {
    if (strideAlong(a, *counted) > accessType(a).bytes() ||
        accessType(a).bits() != accessType(accesses->front()).bits()) {
      return std::nullopt;
    }
    auto conflicts = [&](const Value* b) {
      return !analyses.dependences().distance(a, b, *counted, loop).isNeverOrZero();
    };
    if (a->is(Op::Store) && std::ranges::any_of(*accesses, conflicts)) return std::nullopt;
  }
  return Candidate{*counted, std::move(*accesses)};
}

bool countAlike(const CountedLoop& a, const CountedLoop& b) {
  return a.start == b.start && a.bound == b.bound && a.step == b.step && a.predicate == b.predicate;
}

bool shouldFuse(const Candidate& first, const Candidate& second, LoopAnalyses& analyses) {
  if (first.counted.loop->instructionCount() + second.counted.loop->instructionCount() > maxFusedSize) return false;
  bool sharesElements = false;
  for (const Value* a : first.accesses) {
    for (const Value* b : second.accesses) {
      Distance distance = analyses.dependences().distanceIfFused(a, first.counted, b, second.counted);
      if ((a->is(Op::Store) || b->is(Op::Store)) && !distance.isNeverOrZero()) return false;
      sharesElements |= distance.isNeverOrZero() && !distance.isNever() && accessType(a) == accessType(b);
    }
  }
  return sharesElements;
}

/// Whether no use of the marker's slot comes earlier in the function, so that its lifetime may start sooner.
bool isFirstUse(const Value* marker) {
  return marker->operand(0)->firstUser() == marker;
}

/// The loop that starts where this one ends, if there is nothing between them but harmless computations.
Loop* followingLoop(const CountedLoop& counted, const Loops& loops) {
  const Block* between = counted.exit;
  if (!between->onlyPredecessor() || !between->terminator()->is(Op::Jump)) return nullptr;
  for (const Value* instruction : LinkedRange(between->first(), between->terminator())) {
    bool isHarmless = isPure(instruction) && isSafeToSpeculate(instruction);
    if (!isHarmless && !(instruction->is(Op::LifetimeStart) && isFirstUse(instruction))) return nullptr;
  }
  Loop* next = loops.loopOf(between->successors()[0]);
  return next && next->preheader() == between ? next : nullptr;
}

void fuse(const CountedLoop& first, const CountedLoop& second) {
  for (Value* instruction : LinkedRange(first.exit->first(), first.exit->terminator())) {
    instruction->moveBefore(first.loop->preheader()->terminator());
  }
  Builder builder(first.body->terminator());
  std::vector<Value*> counter{first.counter};
  emitIteration(builder, second, counter);
  removeIterations(second);
}

}  // namespace

bool fuseLoops(Function& function, Context& context) {
  if (!hasCycle(function)) return false;
  LoopAnalyses analyses(function);
  std::vector<std::pair<CountedLoop, CountedLoop>> pairs;
  for (Loop* loop : analyses.loops.innerFirst()) {
    std::optional<CountedLoop> counted = asPlainCounted(*loop);
    if (!counted || (!pairs.empty() && pairs.back().second.loop == loop)) continue;
    Loop* next = followingLoop(*counted, analyses.loops);
    std::optional<Candidate> second = next ? asCandidate(*next, analyses) : std::nullopt;
    if (!second || !countAlike(*counted, second->counted)) continue;
    std::optional<Candidate> first = asCandidate(*loop, analyses);
    if (first && shouldFuse(*first, *second, analyses)) pairs.emplace_back(first->counted, second->counted);
  }
  for (const auto& [first, second] : pairs) {
    context.remark(second.loop->location(), "fused this loop with the one before it");
    hideFromDebugger(*first.loop);
    hideFromDebugger(*second.loop);
    fuse(first, second);
  }
  context.count("fuse.loop", pairs.size());
  return !pairs.empty();
}

}  // namespace midend
