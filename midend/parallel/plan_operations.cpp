// Whether another thread could do what the loop does, memory apart.
#include <algorithm>

#include "midend/analysis/call_graph.h"
#include "midend/analysis/purity.h"
#include "midend/parallel/plan.h"

namespace midend {
namespace {

using namespace ir;

Obstacle checkOperand(const Value* operand) {
  if (isThreadLocal(operand)) return "it uses a thread-local variable";
  if (operand->type.isWideFloat()) return "it computes with long double";
  return operand->type.isVector() ? "it works on vectors already" : nullptr;
}

Obstacle checkInstruction(const Value* instruction, const std::vector<bool>& isThreadSafe) {
  for (const Value* operand : instruction->operands()) {
    if (Obstacle obstacle = checkOperand(operand)) return obstacle;
  }
  if (hasAccess(instruction->op)) return instruction->access.isPlain() ? nullptr : "it has a volatile or atomic access";
  if (instruction->is(Op::Call)) {
    if (effectsOf(instruction).isObservable) return "it calls a function that may do input or output";
    const Function* callee = instruction->calledFunction();
    return callee && isThreadSafe[callee->id] ? nullptr : "it calls a function that may not suit another thread";
  }
  if (instruction->is(Op::Assembly)) return "it has inline assembly";
  bool isStructure = instruction->is(Op::Phi) || instruction->is(Op::Result) || isTerminator(instruction->op) ||
                     isLifetimeMarker(instruction->op);
  return isStructure || isPure(instruction) ? nullptr : "it has an operation that belongs to its own thread";
}

Obstacle checkBlocks(std::span<Block* const> blocks, const std::vector<bool>& isThreadSafe) {
  for (const Block* block : blocks) {
    for (const Value* instruction : block->instructions()) {
      if (Obstacle obstacle = checkInstruction(instruction, isThreadSafe)) return obstacle;
    }
  }
  return nullptr;
}

bool isUsedInside(const Value* phi, const Loop& loop) {
  for (const Use* use : phi->uses()) {
    if (loop.defines(use->user)) return true;
  }
  return false;
}

std::optional<ModularSum> asModularSum(Value* phi, const CountedLoop& counted) {
  const Value* remainder = phi->incomingFrom(counted.loop->latch());
  // So many addends cannot overflow a sum of 64 bits.
  if (phi->type != i32 || counted.counter->type != i32 || !isRemainder(remainder->op)) return std::nullopt;
  const Value* sum = remainder->operand(0);
  const Value* modulus = remainder->operand(1);
  if (!sum->is(Op::Add) || !sum->hasOneUse() || !remainder->hasOneUse()) return std::nullopt;
  if (!modulus->isConstant() || modulus->bits() <= 0) return std::nullopt;
  unsigned usesInside = 0;
  for (const Use* use : phi->uses()) {
    if (counted.loop->defines(use->user) && (use->user != sum || ++usesInside > 1)) return std::nullopt;
  }
  if (usesInside == 0) return std::nullopt;
  return ModularSum{phi, sum->operand(sum->operand(0) == phi ? 1 : 0), modulus->bits()};
}

Obstacle classifyHeaderPhis(ParallelPlan& plan) {
  for (Value* phi : plan.loop().header->phis()) {
    if (std::optional<Induction> induction = asInduction(phi, plan.loop())) {
      plan.inductions.push_back(*induction);
    } else if (std::optional<Op> op = reductionOf(phi, plan.loop())) {
      plan.reductions.push_back({phi, *op});
    } else if (std::optional<ModularSum> sum = asModularSum(phi, plan.counted)) {
      plan.modularSums.push_back(*sum);
    } else if (!isUsedInside(phi, plan.loop())) {
      plan.keepsLastIteration = true;
    } else {
      return whyCarried(phi);
    }
  }
  return nullptr;
}

}  // namespace

std::vector<bool> findThreadSafeFunctions(const Module& module) {
  std::vector<bool> isThreadSafe(module.functions().size());
  CallGraph graph(module);
  for (const std::vector<Function*>& group : graph.bottomUp()) {
    for (const Function* function : group) isThreadSafe[function->id] = true;
    bool isGroupSafe = std::ranges::all_of(group, [&](const Function* function) {
      return function->hasFinalDefinition() && checkBlocks(function->blocks(), isThreadSafe) == nullptr;
    });
    for (const Function* function : group) isThreadSafe[function->id] = isGroupSafe;
  }
  return isThreadSafe;
}

Obstacle planOperations(ParallelPlan& plan, const std::vector<bool>& isThreadSafe) {
  if (Obstacle obstacle = checkBlocks(plan.loop().blocks, isThreadSafe)) return obstacle;
  return classifyHeaderPhis(plan);
}

}  // namespace midend
