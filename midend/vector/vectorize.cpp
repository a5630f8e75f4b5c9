#include "midend/vector/vectorize.h"

#include <fmt/core.h>

#include <algorithm>

#include "midend/context.h"
#include "midend/ir/debug_values.h"
#include "midend/loop/building.h"
#include "midend/loop/edited_loops.h"
#include "midend/vector/vector_loop.h"

namespace midend {
namespace {

using namespace ir;

constexpr unsigned maxLoopSize = 400;
constexpr unsigned maxLevelsOut = 2;
/// Planning takes time in proportion to the function, so only this many loops in one are tried.
constexpr unsigned maxLoopsTried = 200;

Obstacle makePlan(Loop& loop, Plan& plan, LoopAnalyses& analyses, const TargetFacts& target) {
  std::optional<CountedLoop> counted = asCounted(loop);
  if (!counted) return "it does not count towards a bound that it leaves unchanged";
  if (!counted->isPlain()) return "it has more than one way out, or its test does other work";
  if (loop.instructionCount() > maxLoopSize) return "it is too large";
  plan.counted = *counted;
  if (Obstacle obstacle = planControl(plan)) return obstacle;
  if (Obstacle obstacle = planMemory(plan, analyses)) return obstacle;
  return planWidth(plan, analyses, target);
}

std::vector<Loop*> innermostLoops(const Loops& loops) {
  std::vector<Loop*> found;
  for (Loop* loop : loops.innerFirst()) {
    if (loop->isInnermost() && !isShortLoop(*loop) && found.size() < maxLoopsTried) found.push_back(loop);
  }
  return found;
}

bool hasVectors(const Loop& loop) {
  for (const Value* instruction : loop.blocks.back()->instructions()) {
    if (instruction->type.isVector()) return true;
  }
  return false;
}

void count(const Plan& plan, Context& context) {
  using Kind = AccessPattern::Kind;
  auto uses = [&](Kind kind) {
    return std::ranges::any_of(plan.accesses,
                               [&](const Value* access) { return plan.patterns.at(access).kind == kind; });
  };
  context.count(plan.loop().isInnermost() ? "vectorize.loop" : "vectorize-outer.loop");
  if (plan.mayRepeatIterations) context.count("vectorize.overlapping-tail");
  context.count("vectorize.reduction", plan.reductions.size());
  context.count("vectorize.overlap-check", plan.overlapChecks.size());
  context.count("vectorize.bounds-check", plan.boundsChecks.size());
  if (uses(Kind::Backward)) context.count("vectorize.descending");
  if (uses(Kind::Interleaved)) context.count("vectorize.interleaved");
  auto isConditional = [&](const Block* block) { return plan.isConditional(block); };
  if (std::ranges::any_of(plan.loop().blocks, isConditional)) context.count("vectorize.masked");
}

bool carryOut(std::span<const Plan> plans, Context& context) {
  for (const Plan& plan : plans) {
    count(plan, context);
    const char* kind = plan.loop().isInnermost() ? "loop" : "outer loop";
    context.remark(plan.loop().location(), fmt::format("vectorised this {}, with {} lanes", kind, plan.lanes));
    Function& function = plan.loop().header->function;
    size_t firstNewBlock = function.blocks().size();
    buildVectorLoops(plan);
    if (function.debug) function.debug->hide(std::span(function.blocks()).subspan(firstNewBlock));
  }
  return !plans.empty();
}

}  // namespace

bool vectorizeLoops(Function& function, Context& context) {
  if (!hasCycle(function) || context.target.vectorBytes == 0) return false;
  LoopAnalyses analyses(function);
  std::vector<Plan> plans;
  for (Loop* loop : innermostLoops(analyses.loops)) {
    if (hasVectors(*loop)) continue;
    Plan plan;
    if (Obstacle obstacle = makePlan(*loop, plan, analyses, context.target)) {
      if (context.remarks) context.remark(loop->location(), std::string("did not vectorise this loop: ") + obstacle);
    } else {
      plans.push_back(std::move(plan));
    }
  }
  return carryOut(plans, context);
}

bool vectorizeOuterLoops(Function& function, Context& context) {
  if (!hasCycle(function) || context.target.vectorBytes == 0) return false;
  LoopAnalyses analyses(function);
  std::vector<Plan> plans;
  EditedLoops chosen;
  for (Loop* inner : innermostLoops(analyses.loops)) {
    if (!inner->parent || chosen.overlaps(*inner)) continue;
    Plan innerPlan;
    bool innerWillDo = makePlan(*inner, innerPlan, analyses, context.target) == nullptr;
    if (innerWillDo) continue;
    Loop* outer = inner->parent;
    for (unsigned level = 0; level < maxLevelsOut; ++level) {
      if (!outer || isShortLoop(*outer) || chosen.overlaps(*outer)) break;
      if (Plan plan; makePlan(*outer, plan, analyses, context.target) == nullptr) {
        chosen.add(*outer);
        plans.push_back(std::move(plan));
        break;
      }
      outer = outer->parent;
    }
  }
  return carryOut(plans, context);
}

}  // namespace midend
