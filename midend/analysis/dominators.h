#pragma once

#include "midend/ir/function.h"
#include "support/graph/dominators.h"

namespace midend {

/// The dominator tree, in terms of blocks. A block made after it was built dominates, and is dominated by, no other.
class Dominators {
 public:
  explicit Dominators(const ir::Function& function) : Dominators(function, function.graph()) {}
  Dominators(const ir::Function& function, const support::Graph& graph)
      : function_(function), size_(graph.size()), tree_(graph) {}

  bool knows(const ir::Block* block) const { return block->id < size_ && tree_.contains(block->id); }
  bool dominates(const ir::Block* above, const ir::Block* below) const {
    return above == below || (above->id < size_ && below->id < size_ && tree_.dominates(above->id, below->id));
  }
  /// Whether `value` is computed before `user` on every path.
  bool dominates(const ir::Value* value, const ir::Value* user) const {
    if (!value->isInstruction()) return true;
    return value->block == user->block ? value->comesBefore(user) : dominates(value->block, user->block);
  }
  /// Null for the entry.
  ir::Block* parent(const ir::Block* block) const {
    support::Node node = tree_.parent(block->id);
    return node == support::noNode ? nullptr : function_.blocks()[node];
  }
  ir::Block* nearestCommon(const ir::Block* a, const ir::Block* b) const {
    return function_.blocks()[tree_.nearestCommon(a->id, b->id)];
  }

  /// Calls `enter` on each block, parents first and siblings in order, and `leave` once its subtree is done.
  template <typename Enter, typename Leave>
  void walk(Enter enter, Leave leave) const {
    struct Visit {
      support::Node node;
      size_t nextChild;
    };
    std::vector<Visit> stack{{0, 0}};
    enter(function_.entry());
    while (!stack.empty()) {
      Visit& visit = stack.back();
      std::span<const support::Node> children = tree_.children(visit.node);
      if (visit.nextChild == children.size()) {
        leave(function_.blocks()[visit.node]);
        stack.pop_back();
      } else {
        stack.push_back({children[visit.nextChild++], 0});
        enter(function_.blocks()[stack.back().node]);
      }
    }
  }

 private:
  const ir::Function& function_;
  uint32_t size_;
  support::DominatorTree tree_;
};

}  // namespace midend
