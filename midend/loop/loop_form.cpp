#include "midend/loop/loop_form.h"

#include "midend/context.h"
#include "midend/loop/building.h"
#include "midend/utils/cfg.h"
#include "midend/utils/emit.h"

namespace midend {

namespace {

using namespace ir;

/// `i <= n` becomes `i < n + 1` where n + 1 cannot wrap, which tells range analysis that i does not wrap either.
bool makeTestStrict(Loop& loop, Context& context) {
  std::optional<CountedLoop> counted = asCounted(loop);
  if (!counted || !counted->isInclusive() || isUnsigned(counted->predicate) || !counted->cannotWrap(nullptr)) {
    return false;
  }
  Builder builder(loop.preheader()->terminator());
  bool rises = counted->step > 0;
  replaceTest(*counted, rises ? Predicate::Lt : Predicate::Gt, counted->counter,
              emitBinaryWith(builder, Op::Add, counted->bound, rises ? 1 : -1));
  context.count("loop-form.strict");
  return true;
}

}  // namespace

bool formLoops(Function& function, Context& context) {
  if (!hasCycle(function)) return false;
  Loops loops(function);
  struct Merge {
    Block* header;
    std::vector<Block*> predecessors;
  };
  std::vector<Merge> merges;
  bool changed = false;
  for (Loop* loop : loops.innerFirst()) {
    changed |= makeTestStrict(*loop, context);
    Merge entries{loop->header, {}};
    Merge latches{loop->header, {}};
    for (Block* predecessor : loop->header->predecessors()) {
      (loop->contains(predecessor) ? latches : entries).predecessors.push_back(predecessor);
    }
    if (!loop->preheader()) merges.push_back(entries);
    if (!loop->latch()) merges.push_back(latches);
  }
  for (const Merge& merge : merges) splitPredecessors(merge.header, merge.predecessors);
  context.count("loop-form.block", merges.size());
  return !merges.empty() || changed;
}

}  // namespace midend
