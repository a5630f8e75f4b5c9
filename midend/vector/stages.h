#pragma once

#include "midend/vector/plan.h"

/// What `vectorize` and `vectorize-outer` share: they differ only in which loops they try.
namespace midend {
struct Context;

/// The innermost loops that are worth a try, up to a limit.
std::vector<Loop*> innermostLoops(const Loops& loops);

/// Runs every step of planning.
Obstacle makePlan(Loop& loop, Plan& plan, LoopAnalyses& analyses, const ir::TargetFacts& target);

/// Builds the vector loops, and reports them. Returns whether there were any.
bool carryOut(std::span<const Plan> plans, Context& context);

}  // namespace midend
