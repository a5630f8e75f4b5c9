#include "midend/lower/reuse_step.h"

#include "midend/analysis/linear.h"
#include "midend/analysis/loops.h"
#include "midend/context.h"
#include "midend/utils/emit.h"

namespace midend {
namespace {

using namespace ir;

/// Each use outside the loop may need an addition of its own.
constexpr size_t maxLateUses = 8;

/// What the instruction adds to `base`, if it adds a constant.
std::optional<int64_t> amountAdded(const Value* instruction, const Value* base) {
  if (instruction->is(Op::Address) && instruction->indexCount() == 0 && instruction->operand(0) == base) {
    return instruction->offset();
  }
  bool adds = instruction->is(Op::Add) && instruction->operand(0) == base && instruction->operand(1)->isConstant();
  return adds && !base->type.isVector() ? std::optional(instruction->operand(1)->bits()) : std::nullopt;
}

Value* emitPlus(Value* position, Value* value, int64_t amount) {
  Builder builder(position);
  if (value->type != ptr) return emitBinaryWith(builder, Op::Add, value, amount);
  return amount == 0 ? value : builder.offset(value, amount);
}

/// The branch that is the only user of a comparison for equality with a constant, or null.
Value* branchOnEquality(const Value* compare) {
  bool isTest = compare->is(Op::ICmp) && isEquality(compare->predicate) && compare->operand(1)->isConstant() &&
                compare->operand(1)->type != ptr && compare->hasOneUse();
  return isTest && compare->firstUser()->is(Op::Branch) ? compare->firstUser() : nullptr;
}

/// The instruction that needs the value of a use.
Value* placeOf(const Use& use) {
  if (use.user->is(Op::Phi)) return use.block()->terminator();
  Value* branch = branchOnEquality(use.user);
  return branch ? branch : use.user;
}

void rebase(Use& use, Value* next, int64_t step) {
  Value* user = use.user;
  if (std::optional<int64_t> amount = amountAdded(user, use.value)) {
    user->replaceWith(emitPlus(user, next, wrappingAdd(*amount, wrappingNegate(step))));
  } else if (Value* branch = branchOnEquality(user)) {
    Value* bound = emitPlus(branch, user->operand(1), step);
    user->replaceWith(Builder(branch).compare(user->predicate, next, bound));
  } else {
    use.set(emitPlus(placeOf(use), next, wrappingNegate(step)));
  }
}

/// Nothing is gained unless every use after the step can go.
bool reuseStepOf(Value* phi, const Loop& loop) {
  Value* next = phi->incomingFrom(loop.latch());
  std::optional<int64_t> step = amountAdded(next, phi);
  if (!step) return false;
  std::vector<Use*> lateUses;
  for (Use* use : phi->uses()) {
    const Value* place = placeOf(*use);
    if (place == next || !loop.forest->dominators().dominates(next, place)) continue;
    if (!loop.defines(use->user) || branchOnEquality(use->user)) {
      lateUses.push_back(use);
    } else if (place->block != next->block || use->user->is(Op::Phi)) {
      return false;  // Within its own block, the back end moves the step below the use.
    }
  }
  if (lateUses.size() > maxLateUses) return false;
  for (Use* use : lateUses) rebase(*use, next, *step);
  return !lateUses.empty();
}

}  // namespace

bool reuseSteps(Function& function, Context& context) {
  if (!hasCycle(function)) return false;
  Loops loops(function);
  unsigned reused = 0;
  for (const Loop* loop : loops.innerFirst()) {
    if (!loop->latch()) continue;
    for (Value* phi : loop->header->phis()) reused += reuseStepOf(phi, *loop) ? 1 : 0;
  }
  context.count("reuse-step.phi", reused);
  return reused > 0;
}

}  // namespace midend
