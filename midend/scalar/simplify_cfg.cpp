#include "midend/scalar/simplify_cfg.h"

#include <algorithm>

#include "midend/analysis/loops.h"
#include "midend/analysis/purity.h"
#include "midend/context.h"
#include "midend/ir/builder.h"
#include "midend/utils/cfg.h"
#include "midend/utils/folding.h"

namespace midend {
namespace {

using namespace ir;

constexpr unsigned maxRounds = 4;
/// Bounds the joins that this pass makes, since finding one predecessor's entry in a phi is a linear search.
constexpr size_t maxJoinedPredecessors = 64;

Block* knownSuccessor(const Value* terminator) {
  if (!terminator->is(Op::Branch) && !terminator->is(Op::Switch)) return nullptr;
  if (terminator->operand(0)->isConstant()) return takenSuccessor(terminator, terminator->operand(0));
  Block* only = nullptr;
  for (Block* successor : terminator->successors()) {
    if (successor->first()->is(Op::Unreachable)) continue;
    if (only && only != successor) return nullptr;
    only = successor;
  }
  return only ? only : terminator->successor(0);
}

bool foldBranches(Function& function, Context& context) {
  bool changed = false;
  for (Block* block : function.blocks()) {
    Block* successor = block->last() ? knownSuccessor(block->last()) : nullptr;
    if (!successor) continue;
    Value* condition = block->terminator()->operand(0);
    replaceWithJump(block, successor);
    eraseIfDead(condition);
    context.count("simplify-cfg.branch");
    changed = true;
  }
  return changed;
}

bool namesNoReturn(const Value* address) {
  const Function* callee = asFunction(address->symbol);
  return callee && callee->effects.neverReturns;
}

/// What follows a call that never returns is cut off, and left for normalisation to drop.
bool cutAfterNoReturn(Function& function, Context& context) {
  if (std::ranges::none_of(function.usedSymbols(), namesNoReturn)) return false;
  std::vector<Value*> calls;
  for (const Block* block : function.blocks()) {
    for (Value* instruction : block->instructions()) {
      if (!instruction->is(Op::Call) || !effectsOf(instruction).neverReturns) continue;
      if (!instruction->next->is(Op::Unreachable)) calls.push_back(instruction);
      break;
    }
  }
  for (Value* call : calls) {
    moveTailToNewBlock(call->next);
    Builder(call->block, call->location).unreachable();
  }
  context.count("simplify-cfg.no-return", calls.size());
  return !calls.empty();
}

bool joinBlocks(Function& function, Context& context) {
  bool changed = false;
  for (Block* block : function.blocks()) {
    while (block->last() && block->last()->is(Op::Jump) && block->successors()[0]->onlyPredecessor()) {
      joinWithSuccessor(block);
      context.count("simplify-cfg.join");
      changed = true;
    }
  }
  return changed;
}

/// Whether the block has nothing but phis that only its successor's phis use, and a jump.
bool onlyForwards(const Block* block) {
  const Value* jump = block->last();
  if (!jump || !jump->is(Op::Jump) || (jump->previous && !jump->previous->is(Op::Phi))) return false;
  for (const Value* phi : block->phis()) {
    for (const Use* use : phi->uses()) {
      if (!use->user->is(Op::Phi) || use->block() != block) return false;
    }
  }
  return true;
}

/// Sends the edge from `from` straight to the successor of `middle`, unless phis there must tell two edges apart.
bool bypass(Block* from, Block* middle) {
  Block* to = middle->successors()[0];
  auto passedOn = [&](const Value* phi) {
    Value* value = phi->incomingFrom(middle);
    return value->block == middle ? value->incomingFrom(from) : value;
  };
  bool alreadyJumpsThere = std::ranges::count(from->successors(), to) > 0;
  for (Value* phi : to->phis()) {
    if (alreadyJumpsThere && phi->incomingFrom(from) != passedOn(phi)) return false;
  }
  for (Value* phi : to->phis()) {
    if (!alreadyJumpsThere) phi->addIncoming(passedOn(phi), from);
  }
  dropIncoming(middle, from);
  from->terminator()->replaceSuccessor(middle, to);
  return true;
}

bool bypassEmptyBlocks(Function& function, Context& context) {
  std::vector<bool> isHeader;
  for (const Block* block : function.blocks()) isHeader.push_back(isCycleHeader(block));
  bool changed = false;
  for (size_t id = function.blocks().size(); id-- > 1;) {
    Block* middle = function.blocks()[id];
    if (isHeader[id] || !onlyForwards(middle)) continue;
    Block* to = middle->successors()[0];
    size_t joined = to->predecessors().size() + middle->predecessors().size();
    if (isHeader[to->id] || joined > maxJoinedPredecessors) continue;
    for (Block* from : std::vector(middle->predecessors())) {
      if (!bypass(from, middle)) continue;
      context.count("simplify-cfg.bypass");
      changed = true;
    }
    if (middle->predecessors().empty()) {
      dropIncoming(to, middle);
      while (middle->last()) middle->last()->erase();
    }
  }
  return changed;
}

}  // namespace

bool simplifyCfg(Function& function, Context& context) {
  bool changed = cutAfterNoReturn(function, context);
  for (unsigned round = 0; round < maxRounds; ++round) {
    bool folded = foldBranches(function, context);
    if (round > 0 && !folded) break;
    if (changed || folded) function.normalize();
    changed |= folded;
    changed |= bypassEmptyBlocks(function, context);
    changed |= joinBlocks(function, context);
    if (!changed) break;
  }
  return changed;
}

}  // namespace midend
