#pragma once

#include <deque>

#include "midend/analysis/dominators.h"
#include "support/graph/cycles.h"

namespace midend {
class Loops;

/// A cycle that is entered only through its header, and has no irreducible cycle inside.
struct Loop {
  const Loops* forest = nullptr;
  support::CycleId id = 0;
  ir::Block* header = nullptr;
  Loop* parent = nullptr;
  unsigned depth = 1;
  std::vector<Loop*> children;     ///< In program order.
  std::vector<ir::Block*> blocks;  ///< In reverse postorder, inner loops included.

  bool isInnermost() const { return children.empty(); }
  bool contains(const ir::Block* block) const;
  /// Whether the value is computed in the loop; if not, it is invariant.
  bool defines(const ir::Value* value) const { return value->block && contains(value->block); }
  bool definesAnOperandOf(const ir::Value* instruction) const;
  bool isUsedOutside(const ir::Value* value) const;

  /// The only block that enters the loop, if it goes nowhere else. Null if there is none.
  ir::Block* preheader() const;
  /// The only block that jumps back to the header. Null if there are several.
  ir::Block* latch() const;
  /// Whether the block has a successor outside the loop.
  bool exitsFrom(const ir::Block* block) const;
  /// Whether the header is the only block that leaves the loop.
  bool exitsOnlyFromHeader() const;
  /// Whether the block runs in every iteration that gets back to the header.
  bool alwaysRuns(const ir::Block* block) const;

  /// Whether it may do input or output, or be left by a call that does not return.
  bool hasBarrier() const;
  unsigned instructionCount() const;
  /// For remarks, and for new code, which has no debug point because the source has no such step.
  support::Location location() const {
    support::Location place = header->terminator()->location;
    place.point = 0;
    return place;
  }
};

/// The loops of a function, with its dominators.
///
/// A pass may go on using this after it edits a loop, for loops that do not overlap the edited one. Blocks made since
/// are in no loop.
class Loops {
 public:
  explicit Loops(const ir::Function& function) : Loops(function, function.graph()) {}
  Loops(const Loops&) = delete;
  Loops& operator=(const Loops&) = delete;
  ~Loops() = default;

  const std::vector<Loop*>& innerFirst() const { return innerFirst_; }
  const std::vector<Loop*>& outermost() const { return outermost_; }
  /// The innermost loop around the block, or null.
  Loop* loopOf(const ir::Block* block) const { return block->id < loopOf_.size() ? loopOf_[block->id] : nullptr; }
  /// How many cycles of any kind are around the block.
  unsigned depth(const ir::Block* block) const { return block->id < loopOf_.size() ? cycles_.depth(block->id) : 0; }
  bool hasIrreducible() const { return cycles_.hasIrreducible(); }

  const Dominators& dominators() const { return dominators_; }

 private:
  friend struct Loop;
  Loops(const ir::Function& function, const support::Graph& graph);

  Dominators dominators_;
  support::CycleForest cycles_;
  std::deque<Loop> loops_;
  std::vector<Loop*> innerFirst_;
  std::vector<Loop*> outermost_;
  std::vector<Loop*> loopOf_;
};

/// In a normalised function, whether an edge comes back to the block.
bool isCycleHeader(const ir::Block* block);
/// A quick test that lets loop passes skip most functions. The function must be normalised.
bool hasCycle(const ir::Function& function);

}  // namespace midend
