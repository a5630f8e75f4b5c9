#include "midend/loop/first_iteration.h"

#include <algorithm>

#include "midend/analysis/purity.h"

namespace midend {
namespace {

using namespace ir;

bool isKnownToEnter(Loop& loop, LoopAnalyses& analyses) {
  std::optional<CountedLoop> counted = asCounted(loop);
  return counted && analyses.ranges().proves({counted->predicate, counted->start, counted->bound}, loop.preheader());
}

}  // namespace

FirstIteration::FirstIteration(Loop& loop, LoopAnalyses& analyses) {
  // In reverse postorder, everything that can come before a block has been seen by the time it is reached.
  for (const Block* block : loop.blocks) {
    bool isCertain = loop.alwaysRuns(block);
    for (const Value* instruction : block->instructions()) {
      if (isBarrier(instruction)) return;
      if (isCertain && (!isPure(instruction) || isDivision(instruction->op))) certain_.insert(instruction);
    }
    if (loop.exitsFrom(block) && !(block == loop.header && isKnownToEnter(loop, analyses))) return;
    // An inner loop might never end.
    if (analyses.loops.loopOf(block) != &loop) return;
  }
}

}  // namespace midend
