#include "midend/ipo/tail_recursion.h"

#include <algorithm>

#include "midend/analysis/objects.h"
#include "midend/analysis/purity.h"
#include "midend/context.h"
#include "midend/ipo/inline_call.h"
#include "midend/ir/debug_values.h"
#include "midend/utils/cfg.h"
#include "midend/utils/emit.h"

namespace midend {
namespace {

using namespace ir;

constexpr unsigned maxJumpsToReturn = 4;

struct TailCall {
  Value* call;
  Value* combine;  ///< The operation that joins the call's result with another value, or null.
};

/// Whether the block does nothing more than return `value`, perhaps after a few jumps. A null value means none.
bool goesOnToReturn(const Block* block, const Value* value) {
  for (unsigned jumps = 0; jumps < maxJumpsToReturn && block->terminator()->is(Op::Jump); ++jumps) {
    const Block* next = block->successors()[0];
    const Value* first = next->firstNonPhi();
    while (first->is(Op::LifetimeEnd)) first = first->next;
    if (first != next->terminator()) return false;
    for (const Value* phi : next->phis()) {
      if (phi->incomingFrom(block) == value) value = phi;
    }
    block = next;
  }
  const Value* exit = block->terminator();
  return exit->is(Op::Return) && (exit->operandCount() == 0 || exit->operand(0) == value);
}

std::optional<TailCall> findTailCall(const Function& function, const Block* block) {
  Value* call = block->terminator()->previous;
  while (call && (call->is(Op::LifetimeEnd) || (isPure(call) && isSafeToSpeculate(call)))) call = call->previous;
  if (!call || !call->is(Op::Call) || call->calledFunction() != &function) return std::nullopt;
  if (call->isUsed() && !call->hasOneUse()) return std::nullopt;
  Value* combine = call->isUsed() && isAssociative(call->firstUser()->op) ? call->firstUser() : nullptr;
  if (combine && (combine->block != block || !combine->hasOneUse())) return std::nullopt;
  if (!goesOnToReturn(block, combine ? combine : call)) return std::nullopt;
  return TailCall{call, combine};
}

bool canLoop(const Function& function) {
  const Signature& signature = function.signature();
  auto isPlain = [](const Parameter& parameter) { return parameter.passing == Passing::Value; };
  auto staysInside = [](const Value* slot) {
    PointerUses uses = usesOfPointer(slot);
    return !uses.isPassedOn && std::ranges::none_of(uses.reads, [](const Value* read) { return read->is(Op::Call); });
  };
  if (function.isInterposable() || needsOwnFrame(function)) return false;
  return !signature.isVariadic && signature.results.size() <= 1 && std::ranges::all_of(signature.parameters, isPlain) &&
         std::ranges::all_of(function.slots(), staysInside);
}

/// What followed the call will run before its work is done, and with the accumulator for its result.
void hideFromCallOn(Value* call) {
  for (Value* instruction : LinkedRange(call)) {
    call->block->function.debug->forget(instruction);
    instruction->location.point = 0;
  }
}

void makeLoop(Function& function, std::span<const TailCall> tailCalls, std::optional<Op> combining) {
  Block* header = splitBlockBefore(function.entry()->first());
  std::vector<Value*> phis;
  for (Value* parameter : function.parameters()) {
    phis.push_back(Builder(header).phi(parameter->type));
    parameter->replaceAllUsesWith(phis.back());
    phis.back()->addIncoming(parameter, function.entry());
  }
  Value* accumulator = combining ? Builder(header).phi(function.signature().results[0]) : nullptr;
  if (accumulator) {
    accumulator->addIncoming(function.constant(accumulator->type, identityOf(*combining, accumulator->type)),
                             function.entry());
  }
  for (auto [call, combine] : tailCalls) {
    Block* block = call->block;
    replaceWithJump(block, header);
    if (function.debug) hideFromCallOn(call);
    for (unsigned i = 0; i < phis.size(); ++i) phis[i]->addIncoming(call->argument(i), block);
    if (accumulator) accumulator->addIncoming(combine ? combine : accumulator, block);
    if (combine) call->replaceAllUsesWith(accumulator);
    // Any other use is a return that only this block led to.
    if (call->isUsed()) call->replaceAllUsesWith(function.constant(call->type, 0));
    call->erase();
  }
  for (const Block* block : function.blocks()) {
    Value* exit = block->terminator();
    if (accumulator && exit->is(Op::Return)) {
      exit->setOperand(0, Builder(exit).binary(*combining, accumulator, exit->operand(0)));
    }
  }
}

}  // namespace

bool removeTailRecursion(Function& function, Context& context) {
  std::vector<TailCall> tailCalls;
  std::optional<Op> combining;
  for (const Block* block : function.blocks()) {
    std::optional<TailCall> found = findTailCall(function, block);
    if (!found || (found->combine && combining && found->combine->op != combining)) continue;
    if (found->combine) combining = found->combine->op;
    tailCalls.push_back(*found);
  }
  if (tailCalls.empty() || !canLoop(function)) return false;
  for (const TailCall& found : tailCalls) {
    context.count(found.combine ? "tail-recursion.accumulated" : "tail-recursion.call");
  }
  makeLoop(function, tailCalls, combining);
  return true;
}

}  // namespace midend
