// Which values differ between lanes, and whether the loop's shape allows lanes at all.
#include <algorithm>

#include "midend/analysis/purity.h"
#include "midend/analysis/reduction.h"
#include "midend/vector/plan.h"

namespace midend {
namespace {

using namespace ir;

bool isOrderedSum(const Value* phi, const Plan& plan) {
  const Value* step = plan.stepOf(phi);
  bool adds = step->is(Op::FAdd) || (step->is(Op::FSub) && step->operand(0) == phi);
  if (!adds || !plan.loop().isInnermost() || !step->hasOneUse() || plan.termOf(phi) == phi) return false;
  unsigned usesInLoop = 0;
  for (const Use* use : phi->uses()) {
    if (plan.loop().defines(use->user) && (use->user != step || ++usesInLoop > 1)) return false;
  }
  return usesInLoop == 1;
}

Obstacle classifyHeaderPhis(Plan& plan) {
  for (Value* phi : plan.loop().header->phis()) {
    if (std::optional<Induction> induction = asInduction(phi, plan.loop())) {
      plan.inductions.push_back(*induction);
    } else if (std::optional<Op> op = reductionOf(phi, plan.loop())) {
      plan.reductions.push_back({phi, *op});
    } else if (isOrderedSum(phi, plan)) {
      plan.orderedSums.push_back(phi);
    } else {
      return whyCarried(phi);
    }
  }
  return nullptr;
}

/// Everything is uniform but what depends on this loop's own phis, or on which way a branch went.
void findUniformValues(Plan& plan) {
  const Loop& loop = plan.loop();
  plan.isUniform.assign(loop.header->function.valueCount(), true);
  std::vector<const Value*> varying;
  for (const Block* block : loop.blocks) {
    bool isInnerHeader = block != loop.header && loop.forest->loopOf(block)->header == block;
    for (const Value* phi : block->phis()) {
      if (!isInnerHeader) varying.push_back(phi);
    }
  }
  while (!varying.empty()) {
    const Value* value = varying.back();
    varying.pop_back();
    if (!plan.isUniform[value->id]) continue;
    plan.isUniform[value->id] = false;
    for (const Use* use : value->uses()) {
      if (loop.defines(use->user)) varying.push_back(use->user);
    }
  }
}

Obstacle checkInnerLoops(const Plan& plan, const Loop& around) {
  for (Loop* inner : around.children) {
    std::optional<CountedLoop> counted = asPlainCounted(*inner);
    if (!counted || !counted->exit->onlyPredecessor() || counted->exit->hasPhis()) {
      return "an inner loop is not a simple counted one";
    }
    if (!around.alwaysRuns(inner->header)) return "an inner loop runs only in some iterations";
    if (plan.varies(counted->test)) return "an inner loop's length differs between iterations";
    if (Obstacle obstacle = checkInnerLoops(plan, *inner)) return obstacle;
  }
  return nullptr;
}

bool touchesVectors(const Value* instruction) {
  auto isVector = [](const Use& use) { return use.value->type.isVector(); };
  return instruction->type.isVector() || std::ranges::any_of(instruction->operandUses(), isVector);
}

Obstacle checkInstruction(const Plan& plan, const Value* instruction) {
  if (instruction->is(Op::Call)) return "it calls a function";
  if (instruction->is(Op::Assembly)) return "it has inline assembly";
  if (instruction->is(Op::Switch)) return "it has a switch";
  bool isControl = instruction->is(Op::Phi) || isTerminator(instruction->op);
  if (!isControl && !isPure(instruction) && !hasSideEffects(instruction) && !instruction->is(Op::Load)) {
    return "it has an operation that lanes cannot share";
  }
  if (touchesVectors(instruction)) return "it works on vectors already";
  if (isDivision(instruction->op) && (plan.isSearch || plan.isConditional(instruction->block)) &&
      !isSafeToSpeculate(instruction)) {
    return "a division runs only in some iterations";
  }
  return nullptr;
}

}  // namespace

Obstacle planControl(Plan& plan) {
  if (Obstacle obstacle = classifyHeaderPhis(plan)) return obstacle;
  if (plan.isSearch && (!plan.reductions.empty() || !plan.orderedSums.empty())) {
    return "it has more than one way out, and gathers a result";
  }
  findUniformValues(plan);
  if (Obstacle obstacle = checkInnerLoops(plan, plan.loop())) return obstacle;
  for (const Block* block : plan.loop().blocks) {
    for (const Value* instruction : block->instructions()) {
      if (Obstacle obstacle = checkInstruction(plan, instruction)) return obstacle;
    }
  }
  return nullptr;
}

}  // namespace midend
