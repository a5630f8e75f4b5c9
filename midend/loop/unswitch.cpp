#include "midend/loop/unswitch.h"

#include "midend/analysis/cost.h"
#include "midend/context.h"
#include "midend/loop/analyses.h"
#include "midend/loop/building.h"
#include "midend/loop/edited_loops.h"
#include "midend/loop/loop_form.h"
#include "midend/utils/cfg.h"
#include "midend/utils/ssa_repair.h"

namespace midend {
namespace {

using namespace ir;

constexpr unsigned maxLoopSize = 80;

/// An invariant condition that an innermost loop tests in each iteration. Elsewhere a test costs too little to matter.
Value* invariantCondition(const Loop& loop) {
  for (const Block* block : loop.blocks) {
    const Value* branch = block->terminator();
    const Loop* inner = loop.forest->loopOf(block);
    if (!branch->is(Op::Branch) || branch->operand(0)->isConstant() || !inner->isInnermost()) continue;
    Value* condition = branch->operand(0);
    if (!loop.defines(condition)) return condition;
    if (isCompare(condition->op) && !loop.definesAnOperandOf(condition)) return condition;
  }
  return nullptr;
}

void assume(Value* condition, bool outcome, const Loop& loop) {
  for (Use* use : condition->uses()) {
    if (loop.contains(use->user->block) && !use->user->is(Op::Phi)) {
      use->set(loop.header->function.constant(i1, outcome ? 1 : 0));
    }
  }
}

void unswitch(const Loop& loop, Value* condition, SsaRepair& repair) {
  Function& function = loop.header->function;
  if (loop.defines(condition)) condition->moveBefore(loop.preheader()->terminator());
  Block* preheader = loop.preheader();
  Cloner cloner(function);
  cloner.map(condition, function.constant(i1, 0));
  cloneLoop(loop, cloner, repair);
  assume(condition, true, loop);

  preheader->terminator()->erase();
  Builder(preheader, loop.location()).branch(condition, loop.header, cloner[loop.header]);
  splitEdge(preheader, loop.header);
  splitEdge(preheader, cloner[loop.header]);
}

}  // namespace

bool unswitchLoops(Function& function, Context& context) {
  if (!hasCycle(function) || isTooLargeToGrow(function)) return false;
  Loops loops(function);
  SsaRepair repair(function);
  EditedLoops edited;
  for (size_t i = loops.innerFirst().size(); i-- > 0;) {
    const Loop& loop = *loops.innerFirst()[i];
    if (edited.overlaps(loop) || !isPrepared(loop) || loop.instructionCount() > maxLoopSize) continue;
    Value* condition = invariantCondition(loop);
    if (!condition) continue;
    unswitch(loop, condition, repair);
    edited.add(loop);
    context.count("unswitch.loop");
  }
  repair.finish();
  return edited.any();
}

}  // namespace midend
