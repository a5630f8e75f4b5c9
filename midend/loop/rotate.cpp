#include "midend/loop/rotate.h"

#include <algorithm>

#include "midend/analysis/call_graph.h"
#include "midend/analysis/cost.h"
#include "midend/analysis/purity.h"
#include "midend/context.h"
#include "midend/loop/building.h"
#include "midend/loop/loop_form.h"
#include "midend/utils/ssa_repair.h"

namespace midend {
namespace {

using namespace ir;

constexpr unsigned maxHeaderCost = 20;

/// Beside a call, the saving is not worth a copy of the test.
bool alwaysCalls(const Loop& loop) {
  auto calls = [&](const Value* call) { return loop.alwaysRuns(call->block); };
  return std::ranges::any_of(callsIn(loop.blocks), calls);
}

bool shouldRotate(const Loop& loop) {
  if (!isPrepared(loop) || !loop.header->terminator()->is(Op::Branch)) return false;
  if (!loop.exitsFrom(loop.header) || loop.exitsFrom(loop.latch())) return false;
  // An empty latch after a test is a bottom test already.
  const Block* beforeLatch = loop.latch()->onlyPredecessor();
  if (loop.latch()->first()->is(Op::Jump) && beforeLatch && loop.exitsFrom(beforeLatch)) return false;
  unsigned cost = 0;
  for (const Value* instruction : loop.header->instructions()) cost += costOf(instruction);
  return cost <= maxHeaderCost && !(loop.isInnermost() && alwaysCalls(loop));
}

}  // namespace

bool rotateLoops(Function& function, Context& context) {
  if (!hasCycle(function)) return false;
  Loops loops(function);
  std::vector<const Loop*> chosen;
  // Outer loops first: rotating one leaves the blocks of the loops inside it as they were.
  for (size_t i = loops.innerFirst().size(); i-- > 0;) {
    if (shouldRotate(*loops.innerFirst()[i])) chosen.push_back(loops.innerFirst()[i]);
  }
  SsaRepair repair(function);
  for (const Loop* loop : chosen) rotateLoop(*loop, repair);
  repair.finish();
  context.count("rotate.loop", chosen.size());
  return !chosen.empty();
}

}  // namespace midend
