#include "midend/analysis/loops.h"

#include <algorithm>

#include "midend/analysis/purity.h"

namespace midend {

using namespace ir;

Loops::Loops(const Function& function, const support::Graph& graph)
    : dominators_(function, graph), cycles_(graph), loopOf_(graph.size(), nullptr) {
  std::vector<Loop*> byCycle;
  for (const support::Cycle& cycle : cycles_.cycles()) {
    auto isLoop = [&](support::CycleId child) { return byCycle[child] != nullptr; };
    if (!cycle.isReducible || !std::ranges::all_of(cycle.children, isLoop)) {
      byCycle.push_back(nullptr);
      continue;
    }
    Loop& loop = loops_.emplace_back();
    loop.forest = this;
    loop.id = static_cast<support::CycleId>(byCycle.size());
    loop.header = function.blocks()[cycle.header];
    loop.depth = cycle.depth;
    for (support::CycleId child : cycle.children) {
      loop.children.push_back(byCycle[child]);
      byCycle[child]->parent = &loop;
    }
    for (support::Node node : cycle.nodes) {
      loop.blocks.push_back(function.blocks()[node]);
      if (!loopOf_[node]) loopOf_[node] = &loop;
    }
    byCycle.push_back(&loop);
  }
  for (support::Node node : cycles_.reversePostorder()) {
    Loop* loop = loopOf_[node];
    if (loop && loop->header->id == node && !loop->parent) outermost_.push_back(loop);
  }
  // Parents first and siblings backwards, then reversed: inner loops first and siblings in program order.
  for (std::vector<Loop*> pending = outermost_; !pending.empty();) {
    innerFirst_.push_back(pending.back());
    pending.pop_back();
    pending.insert(pending.end(), innerFirst_.back()->children.begin(), innerFirst_.back()->children.end());
  }
  std::ranges::reverse(innerFirst_);
}

bool Loop::contains(const Block* block) const {
  return block->id < forest->loopOf_.size() && forest->cycles_.contains(id, block->id);
}

bool Loop::definesAnOperandOf(const Value* instruction) const {
  return std::ranges::any_of(instruction->operandUses(), [&](const Use& use) { return defines(use.value); });
}

bool Loop::isUsedOutside(const Value* value) const {
  for (const Use* use : value->uses()) {
    if (!contains(use->user->block)) return true;
  }
  return false;
}

Block* Loop::preheader() const {
  Block* found = nullptr;
  for (Block* predecessor : header->predecessors()) {
    if (contains(predecessor)) continue;
    if (found) return nullptr;
    found = predecessor;
  }
  return found && found->terminator()->is(Op::Jump) ? found : nullptr;
}

Block* Loop::latch() const {
  Block* found = nullptr;
  for (Block* predecessor : header->predecessors()) {
    if (!contains(predecessor)) continue;
    if (found) return nullptr;
    found = predecessor;
  }
  return found;
}

bool Loop::exitsFrom(const Block* block) const {
  return std::ranges::any_of(block->successors(), [&](const Block* to) { return !contains(to); });
}

bool Loop::exitsOnlyFromHeader() const {
  return std::ranges::none_of(blocks, [&](const Block* block) { return block != header && exitsFrom(block); });
}

bool Loop::alwaysRuns(const Block* block) const {
  const Block* last = latch();
  return last && forest->dominators().dominates(block, last);
}

bool Loop::hasBarrier() const {
  for (const Block* block : blocks) {
    for (const Value* instruction : block->instructions()) {
      if (isBarrier(instruction)) return true;
    }
  }
  return false;
}

unsigned Loop::instructionCount() const {
  unsigned count = 0;
  for (const Block* block : blocks) {
    for (const Value* instruction : block->instructions()) {
      count += instruction->is(Op::Jump) || isLifetimeMarker(instruction->op) ? 0 : 1;
    }
  }
  return count;
}

bool isCycleHeader(const Block* block) {
  return !block->predecessors().empty() && block->predecessors().back()->id >= block->id;
}

bool hasCycle(const Function& function) {
  return std::ranges::any_of(function.blocks(), isCycleHeader);
}

}  // namespace midend
