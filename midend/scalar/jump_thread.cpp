#include "midend/scalar/jump_thread.h"

#include <algorithm>

#include "midend/analysis/conditions.h"
#include "midend/analysis/cost.h"
#include "midend/analysis/loops.h"
#include "midend/analysis/purity.h"
#include "midend/context.h"
#include "midend/utils/cfg.h"
#include "midend/utils/clone.h"
#include "midend/utils/folding.h"
#include "midend/utils/ssa_repair.h"

namespace midend {
namespace {

using namespace ir;

constexpr unsigned maxCopiedCost = 8;
constexpr size_t maxPredecessors = 32;
constexpr unsigned maxEdgesClimbed = 4;
constexpr unsigned maxDepth = 4;

bool isWorthCopying(const Block* block) {
  unsigned cost = 0;
  unsigned phis = 0;
  for (const Value* instruction : block->instructions()) {
    cost += instruction->is(Op::Switch) ? 1 : costOf(instruction);
    phis += instruction->is(Op::Phi) ? 1 : 0;
    if (cost > maxCopiedCost || phis > 2 * maxCopiedCost) return false;
  }
  return true;
}

/// Evaluates a block's instructions for one way into it.
class EdgeEvaluator {
 public:
  EdgeEvaluator(const Block* from, Block* block) : from_(from), block_(block) {
    const Block* to = block;
    for (unsigned i = 0; from && i < maxEdgesClimbed; ++i) {
      appendEdgeConditions(from, to, known_);
      to = from;
      from = from->onlyPredecessor();
    }
  }

  Block* takenSuccessorOrNull() const {
    const Value* condition = evaluate(block_->terminator()->operand(0), 0);
    return condition && condition->isConstant() ? takenSuccessor(block_->terminator(), condition) : nullptr;
  }

 private:
  /// A constant, or a value from before the block, or null.
  Value* evaluate(Value* value, unsigned depth) const {
    if (value->block == block_ && value->is(Op::Phi)) return settle(value->incomingFrom(from_));
    if (value->block != block_) return settle(value);
    if (depth == maxDepth || !isFoldable(value->op)) return nullptr;
    Value* left = evaluate(value->operand(0), depth + 1);
    Value* right = evaluate(value->operand(value->operandCount() - 1), depth + 1);
    if (!left || !right) return nullptr;
    if (left->isConstant() && right->isConstant()) return foldConstants(value, left, right);
    return value->is(Op::ICmp) ? decide({value->predicate, left, right}) : nullptr;
  }

  Value* settle(Value* value) const {
    Value* outcome = value->is(Op::ICmp) ? decide(conditionOf(value)) : nullptr;
    return outcome ? outcome : value;
  }

  Value* decide(Condition asked) const {
    for (const Condition& known : known_) {
      if (std::optional<bool> outcome = implies(known, asked)) return block_->function.constant(i1, *outcome ? 1 : 0);
    }
    return nullptr;
  }

  const Block* from_;
  Block* block_;
  std::vector<Condition> known_;
};

void thread(Block* block, std::span<Block* const> predecessors, Block* to, SsaRepair& repair) {
  Block* copy = splitPredecessors(block, predecessors);
  Cloner cloner(block->function);
  Builder builder(copy->terminator());
  for (Value* instruction : LinkedRange(block->first(), block->terminator())) {
    if (instruction->is(Op::Phi)) {
      cloner.map(instruction, instruction->incomingFrom(copy));
    } else {
      cloner.clone(instruction, builder);
    }
  }
  replaceWithJump(copy, to);
  for (Value* phi : to->phis()) phi->addIncoming(cloner[phi->incomingFrom(block)], copy);
  for (Value* instruction : block->instructions()) {
    if (isUsedBeyondItsBlock(instruction)) repair.addCopy(instruction, cloner[instruction], copy);
  }
}

}  // namespace

bool threadJumps(Function& function, Context& context) {
  std::vector<Block*> candidates;
  for (Block* block : function.blocks()) {
    size_t ways = block->predecessors().size();
    if (ways > 1 && ways <= maxPredecessors && !isCycleHeader(block) && block->successors().size() > 1 &&
        isWorthCopying(block)) {
      candidates.push_back(block);
    }
  }
  SsaRepair repair(function);
  bool changed = false;
  for (Block* block : candidates) {
    std::vector<std::pair<Block*, Block*>> settled;
    for (Block* from : block->predecessors()) {
      if (Block* to = EdgeEvaluator(from, block).takenSuccessorOrNull()) settled.emplace_back(from, to);
    }
    while (!settled.empty()) {
      Block* to = settled.front().second;
      std::vector<Block*> predecessors;
      for (auto [from, taken] : settled) {
        if (taken == to) predecessors.push_back(from);
      }
      std::erase_if(settled, [&](const auto& edge) { return edge.second == to; });
      thread(block, predecessors, to, repair);
      context.count("jump-thread.edge", predecessors.size());
      changed = true;
    }
  }
  repair.finish();
  return changed;
}

}  // namespace midend
