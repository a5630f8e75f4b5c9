#include "midend/loop/licm.h"

#include <algorithm>
#include <utility>

#include "midend/analysis/purity.h"
#include "midend/context.h"
#include "midend/loop/first_iteration.h"
#include "midend/loop/loop_form.h"

namespace midend {
namespace {

using namespace ir;

/// Each hoisted value stays alive through the whole loop. Many more than there are registers would only be reloaded,
/// and arms that seldom run repay that least.
constexpr unsigned maxHoisted = 128;
constexpr unsigned maxHoistedFromArms = 48;

/// A comparison is free beside its branch, and would need a register of its own if it were hoisted.
bool isOnlyBranchedOn(const Value* instruction) {
  return isCompare(instruction->op) && instruction->hasOneUse() && instruction->firstUser()->is(Op::Branch);
}

class Hoister {
 public:
  Hoister(Loop& loop, LoopAnalyses& analyses) : loop_(loop), analyses_(analyses) {}

  bool run(Context& context) {
    unsigned alive = valuesFromPreheader();
    bool changed = false;
    unsigned fromArms = 0;
    Value* position = loop_.preheader()->terminator();
    for (const Block* block : loop_.blocks) {
      // What could leave an inner loop is in its preheader by now.
      if (analyses_.loops.loopOf(block) != &loop_) continue;
      bool isArm = !loop_.alwaysRuns(block);
      for (Value* instruction : LinkedRange(block->firstNonPhi())) {
        if (alive >= maxHoisted) return changed;
        if (!canHoist(instruction) || (isArm && ++fromArms > maxHoistedFromArms)) continue;
        instruction->moveBefore(position);
        context.count(isPure(instruction) ? "licm.computation" : "licm.read");
        ++alive;
        changed = true;
      }
    }
    return changed;
  }

 private:
  /// Mostly what an earlier run has hoisted.
  unsigned valuesFromPreheader() const {
    unsigned count = 0;
    for (const Value* instruction : loop_.preheader()->instructions()) {
      if (instruction->isUsed() && loop_.defines(instruction->firstUser())) ++count;
    }
    return count;
  }

  bool canHoist(const Value* instruction) {
    bool isRead =
        instruction->is(Op::Load) || (instruction->is(Op::Call) && instruction->signature->results.size() == 1);
    if (!isPure(instruction) && (!isRead || hasSideEffects(instruction))) return false;
    if (isOnlyBranchedOn(instruction) || loop_.definesAnOperandOf(instruction)) return false;
    if (isRead && mayBeOverwritten(instruction)) return false;
    if (isSafeToSpeculate(instruction)) return true;
    if (!first_) first_.emplace(loop_, analyses_);
    return first_->runs(instruction);
  }

  bool mayBeOverwritten(const Value* read) {
    return analyses_.memory.mayChangeIn(loop_, read, [&](const Value* write) {
      return read->is(Op::Load) && isPlainAccess(write) && analyses_.dependences().areApart(read, write, loop_);
    });
  }

  Loop& loop_;
  LoopAnalyses& analyses_;
  std::optional<FirstIteration> first_;
};

}  // namespace

bool runLicm(Function& function, Context& context) {
  if (!hasCycle(function)) return false;
  LoopAnalyses analyses(function);
  bool changed = false;
  for (Loop* loop : analyses.loops.innerFirst()) {
    if (isPrepared(*loop)) changed |= Hoister(*loop, analyses).run(context);
  }
  return changed;
}

}  // namespace midend
