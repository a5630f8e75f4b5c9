#include "midend/loop/count_loop.h"

#include <algorithm>

#include "midend/analysis/evolution.h"
#include "midend/analysis/purity.h"
#include "midend/analysis/reduction.h"
#include "midend/context.h"
#include "midend/ir/debug_values.h"
#include "midend/loop/analyses.h"
#include "midend/loop/building.h"
#include "midend/loop/loop_form.h"
#include "midend/loop/trips.h"
#include "midend/utils/cfg.h"
#include "midend/utils/emit.h"

namespace midend {
namespace {

using namespace ir;

/// The loop goes on while `induction + offset PREDICATE bound`.
struct ExitTest {
  Value* branch;
  Block* exit;
  Induction induction;
  int64_t offset;
  Predicate predicate;
  Value* bound;
};

bool looksVectorisable(const Loop& loop) {
  std::vector<Value*> accesses = plainAccessesOf(loop).value_or(std::vector<Value*>());
  bool movesOn = false;
  for (const Value* access : accesses) {
    std::optional<Linear> step = Evolution(loop).byteStepOf(access->operand(0));
    if (!step || !step->isConstant() || accessType(access).bits() != accessType(accesses[0]).bits()) return false;
    // Of bytes and shorts, only copies and fills have a vector form.
    bool isMoved = access->is(Op::Store) ? !loop.defines(access->operand(1)) || access->operand(1)->is(Op::Load)
                                         : access->hasOneUse() && access->firstUser()->is(Op::Store);
    if (accessType(access).bits() < i32.bits() && !isMoved) return false;
    movesOn |= !step->isZero() && loop.alwaysRuns(access->block);
  }
  for (Value* phi : loop.header->phis()) {
    if (!asInduction(phi, loop) && !reductionOf(phi, loop)) return false;
  }
  return movesOn;
}

/// A value as another plus a constant.
std::pair<Value*, int64_t> withoutConstant(Value* value) {
  if (value->is(Op::Address) && value->indexCount() == 0) return {value->operand(0), value->offset()};
  if (value->is(Op::Add) && value->operand(1)->isConstant()) return {value->operand(0), value->operand(1)->bits()};
  return {value, 0};
}

/// Whether the number of times that the test passes can be computed before the loop.
bool isCountable(const ExitTest& test) {
  Type type = test.induction.phi->type;
  int64_t step = test.induction.step.constant();
  Predicate predicate = step > 0 ? test.predicate : swapped(test.predicate);
  bool isStrict = predicate == Predicate::Ne || predicate == Predicate::Lt || predicate == Predicate::ULt;
  if (!test.induction.step.isConstant() || step == 0 || magnitude(step) > maxSubscriptStep) return false;
  if (type == i32) return isStrict && magnitude(step) == 1;
  return type.bits() == 64 && (isStrict || predicate == Predicate::Le || predicate == Predicate::ULe);
}

std::optional<ExitTest> findExitTest(const Loop& loop) {
  auto exits = [&](const Block* block) { return loop.exitsFrom(block); };
  if (std::ranges::count_if(loop.blocks, exits) != 1) return std::nullopt;
  Value* branch = (*std::ranges::find_if(loop.blocks, exits))->terminator();
  if (!branch->is(Op::Branch) || !branch->operand(0)->is(Op::ICmp)) return std::nullopt;
  bool staysIfTrue = loop.contains(branch->successor(0));
  Condition condition = staysIfTrue ? conditionOf(branch->operand(0)) : conditionOf(branch->operand(0)).negated();
  if (loop.defines(condition.right)) condition = condition.mirrored();
  auto [phi, offset] = withoutConstant(condition.left);
  std::optional<Induction> induction = asInduction(phi, loop);
  if (!induction || loop.defines(condition.right)) return std::nullopt;
  ExitTest test{branch,         branch->successor(staysIfTrue ? 1 : 0), *induction, offset, condition.predicate,
                condition.right};
  return isCountable(test) ? std::optional(test) : std::nullopt;
}

/// How many times the test passes, as an i64.
Value* emitPasses(Builder& builder, Loop& loop, const ExitTest& test) {
  auto asInteger = [&](Value* value) { return value->type == ptr ? builder.convert(Op::PtrToInt, value, i64) : value; };
  Value* start = emitBinaryWith(builder, Op::Add, asInteger(test.induction.start), test.offset);
  CountedLoop counted{&loop,          start,   start,   nullptr, asInteger(test.bound), test.induction.step.constant(),
                      test.predicate, nullptr, nullptr, nullptr};
  return emitResize(builder, emitTrips(builder, counted), i64, false);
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
