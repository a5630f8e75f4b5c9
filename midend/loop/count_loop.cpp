#include "midend/loop/count_loop.h"

#include <algorithm>

#include "midend/analysis/evolution.h"
#include "midend/analysis/purity.h"
#include "midend/analysis/reduction.h"
#include "midend/context.h"
#include "midend/ir/debug_values.h"
#include "midend/loop/analyses.h"
#include "midend/loop/building.h"
#include "midend/loop/exit_test.h"
#include "midend/loop/loop_form.h"
#include "midend/utils/cfg.h"
#include "midend/utils/emit.h"

namespace midend {
namespace {

using namespace ir;

bool looksVectorisable(const Loop& loop) {
  std::vector<Value*> accesses = plainAccessesOf(loop).value_or(std::vector<Value*>());
  bool movesOn = false;
  for (const Value* access : accesses) {
    std::optional<Linear> step = Evolution(loop).byteStepOf(access->operand(0));
    if (!step || !step->isConstant()) return false;
    movesOn |= !step->isZero() && loop.alwaysRuns(access->block);
  }
  for (Value* phi : loop.header->phis()) {
    if (!asInduction(phi, loop) && !reductionOf(phi, loop)) return false;
  }
  return movesOn;
}

void redirectOutside(const Loop& loop, Value* value, Value* replacement) {
  for (Use* use : value->uses()) {
    if (!loop.contains(use->user->block)) use->set(replacement);
  }
}

bool isAtBottom(const Loop& loop, const ExitTest& test) {
  const Block* latch = loop.latch();
  return test.branch->block == latch ||
         (latch->first()->is(Op::Jump) && latch->onlyPredecessor() == test.branch->block);
}

/// With the test at the top, the code after the loop sees the phis, which then hold what the last iteration passed on.
bool leavesOnlyNextValues(const Loop& loop) {
  std::vector<const Value*> passedOn;
  for (const Value* phi : loop.header->phis()) {
    if (loop.isUsedOutside(phi)) return false;
    passedOn.push_back(phi->incomingFrom(loop.latch()));
  }
  for (const Block* block : loop.blocks) {
    for (const Value* instruction : block->instructions()) {
      if (loop.isUsedOutside(instruction) && std::ranges::count(passedOn, instruction) == 0) return false;
    }
  }
  return true;
}

bool headerOnlyComputes(const Loop& loop, const ExitTest& test) {
  if (test.branch->block != loop.header) return false;
  for (const Value* instruction : LinkedRange(loop.header->firstNonPhi(), test.branch)) {
    if (!isPure(instruction)) return false;
  }
  return true;
}

/// Moves all of the header but its phis into the body, and gives it a test of a new counter instead of the old one.
void countTo(const Loop& loop, const ExitTest& test, Block* exit, Value* trips) {
  Function& function = loop.header->function;
  Value* counter = addInduction(loop, function.constant(i64, 0), function.constant(i64, 1));
  Builder builder(loop.header, test.branch->location);
  Value* oldTest = test.branch->operand(0);
  Block* stay = test.branch->successor(test.branch->successor(0) == exit ? 1 : 0);
  replaceWithJump(test.branch->block, stay);
  Block* body = moveTailToNewBlock(loop.header->firstNonPhi());
  builder.location.point = 0;
  builder.branch(builder.compare(Predicate::Lt, counter, trips), body, exit);
  eraseIfDead(oldTest);
}

bool countLoop(Loop& loop, Context& context) {
  std::optional<ExitTest> test = findExitTest(loop);
  if (!test || !looksVectorisable(loop)) return false;
  bool isBottom = isAtBottom(loop, *test) && !headerOnlyComputes(loop, *test);
  if (isBottom ? !leavesOnlyNextValues(loop) : !headerOnlyComputes(loop, *test)) return false;

  Builder before(loop.preheader()->terminator());
  Value* trips = emitBinaryWith(before, Op::Add, emitPasses(before, loop, *test), isBottom ? 1 : 0);
  Block* exit = splitEdge(test->branch->block, test->exit);
  if (isBottom) {
    for (Value* phi : loop.header->phis()) {
      if (Value* next = phi->incomingFrom(loop.latch()); loop.defines(next)) redirectOutside(loop, next, phi);
      if (DebugValues* debug = loop.header->function.debug.get()) debug->forget(phi);
    }
  } else {
    // The header ran once more than the body, for the code after the loop.
    Builder after(exit->terminator());
    Cloner cloner(loop.header->function);
    cloner.runsBeforeOriginal = true;
    for (Value* instruction : LinkedRange(loop.header->firstNonPhi(), test->branch)) {
      redirectOutside(loop, instruction, cloner.clone(instruction, after));
    }
  }
  countTo(loop, *test, exit, trips);
  context.count(isBottom ? "count-loop.bottom-test" : "count-loop.top-test");
  return true;
}

}  // namespace

bool countLoops(Function& function, Context& context) {
  if (!hasCycle(function)) return false;
  Loops loops(function);
  bool changed = false;
  for (Loop* loop : loops.innerFirst()) {
    if (loop->isInnermost() && isPrepared(*loop) && !asPlainCounted(*loop)) changed |= countLoop(*loop, context);
  }
  return changed;
}

}  // namespace midend
