#include "midend/vector/stages.h"

#include <fmt/core.h>

#include <algorithm>

#include "midend/context.h"
#include "midend/ir/debug_values.h"
#include "midend/vector/vector_loop.h"

namespace midend {
namespace {

using namespace ir;

constexpr unsigned maxLoopSize = 400;
/// Planning takes time in proportion to the function, so only this many loops in one are tried.
constexpr unsigned maxLoopsTried = 200;

bool isSearch(Loop& loop) {
  std::optional<CountedLoop> counted = loop.isInnermost() ? asCounted(loop) : std::nullopt;
  return counted && counted->hasPlainHeader() && !loop.exitsOnlyFromHeader();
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
  context.count("vectorize.ordered-sum", plan.orderedSums.size());
  context.count("vectorize.overlap-check", plan.overlapChecks.size());
  context.count("vectorize.bounds-check", plan.boundsChecks.size());
  if (plan.isSearch) context.count("vectorize.search");
  if (plan.treatsFieldsAlike) context.count("vectorize.fields-alike");
  if (plan.isMirrored) context.count("vectorize.mirrored");
  auto isWider = [&](LaneForm form) { return form.bits > plan.laneBits; };
  if (std::ranges::any_of(plan.forms, isWider)) context.count("vectorize.mixed-widths");
  if (uses(Kind::Backward)) context.count("vectorize.descending");
  if (uses(Kind::Interleaved)) context.count("vectorize.interleaved");
  auto isConditional = [&](const Block* block) { return plan.isConditional(block); };
  if (std::ranges::any_of(plan.loop().blocks, isConditional)) context.count("vectorize.masked");
}

}  // namespace

Obstacle makePlan(Loop& loop, Plan& plan, LoopAnalyses& analyses, const TargetFacts& target) {
  plan.isSearch = isSearch(loop);
  if (Obstacle obstacle = plan.isSearch ? nullptr : whyNotPlainCounted(loop)) return obstacle;
  if (loop.instructionCount() > maxLoopSize) return "it is too large";
  plan.counted = *asCounted(loop);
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

}  // namespace midend
