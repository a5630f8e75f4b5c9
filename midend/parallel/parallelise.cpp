#include "midend/parallel/parallelise.h"

#include "midend/context.h"
#include "midend/ir/module.h"
#include "midend/loop/trips.h"
#include "midend/nest/nest.h"
#include "midend/parallel/launch.h"
#include "midend/parallel/work.h"
#include "midend/utils/ssa_repair.h"

namespace midend {
namespace {

using namespace ir;

constexpr unsigned maxLoopSize = 2000;

/// Whether the loop is the inner one of a nest that other passes may reorder, which a call in it would prevent.
bool isWantedForReordering(const Loop& loop, LoopAnalyses& analyses) {
  std::optional<Nest> nest = loop.isInnermost() && loop.parent ? asNest(*loop.parent) : std::nullopt;
  return nest && analyses.dependences().allowsInterchange(nest->accesses, nest->outer, nest->inner);
}

class Paralleliser {
 public:
  Paralleliser(Function& function, const std::vector<bool>& isThreadSafe, Context& context)
      : function_(function), isThreadSafe_(isThreadSafe), context_(context), analyses_(function) {}

  bool run() {
    for (Loop* loop : analyses_.loops.outermost()) choose(*loop);
    std::vector<Task> tasks;
    for (const ParallelPlan& plan : plans_) tasks.push_back(outlineLoop(plan, analyses_));
    SsaRepair repair(function_);
    for (size_t i = 0; i < plans_.size(); ++i) {
      report(plans_[i]);
      launchInsteadOfLoop(plans_[i], tasks[i], repair);
    }
    repair.finish();
    return !plans_.empty();
  }

 private:
  void choose(Loop& loop) {
    ParallelPlan plan;
    Obstacle obstacle = makePlan(loop, plan);
    if (!obstacle) return plans_.push_back(std::move(plan));
    if (context_.remarks) context_.remark(loop.location(), std::string("this loop stays in one thread: ") + obstacle);
    for (Loop* inner : loop.children) choose(*inner);
  }

  Obstacle makePlan(Loop& loop, ParallelPlan& plan) {
    if (Obstacle obstacle = whyNotPlainCounted(loop)) return obstacle;
    plan.counted = *asCounted(loop);
    bool stopsAtBound = plan.counted.isInclusive() && magnitude(plan.counted.step) == 1;
    if (!stopsAtBound && !hasExactTrips(plan.counted, &analyses_.ranges())) return "its counter may wrap round";
    if (loop.instructionCount() > maxLoopSize) return "it is too large";
    if (Obstacle obstacle = planOperations(plan, isThreadSafe_)) return obstacle;
    planPrivateObjects(plan, analyses_);
    if (Obstacle obstacle = planSharedMemory(plan, analyses_)) return obstacle;
    if (!canTrustSums(plan)) return "its sum of remainders might overflow or turn negative";
    if (expectedMaxWork(loop, analyses_.ranges()) < function_.module.options.threadThreshold) {
      return "it has too little work";
    }
    return isWantedForReordering(loop, analyses_) ? "it gains more from being joined with the loop around it" : nullptr;
  }

  /// If an addend turns out not to suit, the loop is run again in order, so it must have left no trace by then. That
  /// would happen too often where an addend below the modulus may not suit.
  bool canTrustSums(const ParallelPlan& plan) {
    bool leavesNoTrace = std::ranges::none_of(plan.shared, &MemoryAccess::isWrite);
    return std::ranges::all_of(plan.modularSums, [&](const ModularSum& sum) {
      return (leavesNoTrace && sum.largestAddend() >= sum.modulus) ||
             isWithin(analyses_.ranges().at(sum.addend, plan.loop().latch()), {0, sum.largestAddend()});
    });
  }

  void report(const ParallelPlan& plan) {
    context_.count("parallelise.loop");
    context_.count("parallelise.reduction", plan.reductions.size() + plan.modularSums.size());
    context_.count("parallelise.private", plan.privateObjects.size());
    if (plan.keepsLastIteration) context_.count("parallelise.last-iteration");
    if (!plan.conflicts.empty()) context_.count("parallelise.checked");
    std::string message = "this loop runs in parallel when it has enough work";
    if (!plan.conflicts.empty()) message += ", and a check finds its iterations independent";
    context_.remark(plan.loop().location(), message);
  }

  Function& function_;
  const std::vector<bool>& isThreadSafe_;
  Context& context_;
  LoopAnalyses analyses_;
  std::vector<ParallelPlan> plans_;
};

}  // namespace

bool paralleliseLoops(Module& module, Context& context) {
  if (module.options.threads == 1 || module.find(launcherName)) return false;
  std::vector<bool> isThreadSafe = findThreadSafeFunctions(module);
  bool changed = false;
  for (Function* function : std::vector(module.functions())) {
    if (!function->hasBody() || !hasCycle(*function) || function->callsReturnsTwice()) continue;
    if (!Paralleliser(*function, isThreadSafe, context).run()) continue;
    function->normalize();
    changed = true;
  }
  return changed;
}

}  // namespace midend
