#pragma once

#include <functional>

#include "midend/analysis/alias.h"
#include "midend/analysis/loops.h"

namespace midend {

/// The one search for what may change or read a place in memory: backwards from an access, forwards from a write, or
/// round a loop. Each search has a limit, and gives the worst answer there.
///
/// The backward search follows a light form of memory SSA. Every write is a Change that points to the one before it;
/// at a join, the chain takes in the writes on all paths from the immediate dominator, as changes that are not certain.
///
///     b0: store %p, 1          change 1
///     b1: store %q, 2          change 2, after 1
///     b2: (joins b0 and b1)    change 3, after 1: the store to %q, perhaps
///         load %p              searches 3, then finds 1
///
/// A pass may erase writes and split edges while it uses a walker, but may not add or move a write.
class MemoryWalker {
 public:
  struct Change {
    const ir::Value* write = nullptr;  ///< Null for the function's entry, and where anything may have been written.
    bool isCertain = false;            ///< It ran on every path to here, not just on some.
    uint32_t previous = 0;
    uint32_t depth = 0;  ///< How many changes come before it.
  };
  /// Told of each instruction that a search round a loop finds. Returns true to have the search go on.
  using Tolerate = std::function<bool(ir::Value*)>;

  MemoryWalker(const ir::Function& function, const Dominators& dominators, AliasAnalysis& alias)
      : function_(function), dominators_(dominators), alias_(alias) {}

  /// The latest change above a load, a store or a call that may matter to what it touches or reads.
  Change lastChangeBefore(const ir::Value* access);
  /// The same for some bytes, from the end of a block.
  Change lastChangeIn(const ir::Block* block, const MemoryRange& range);
  /// Whether a load or call that dominates the place where `change` was asked for ran after that change.
  bool runsAfter(const ir::Value* read, const Change& change) const {
    return changes_[before_->get(read)].depth >= change.depth;
  }
  /// What the change certainly left at the address, or null.
  static ir::Value* valueLeftBy(const Change& change, ir::Value* pointer, ir::Type type);

  /// Whether some path from a plain write may read its bytes before they are overwritten or cease to exist.
  bool mayBeRead(const ir::Value* write);

  /// Whether the loop has a write that may change what a load or call reads, and that is not tolerated.
  bool mayChangeIn(const Loop& loop, const ir::Value* read, const Tolerate& tolerate);
  /// Whether it has an instruction that may read or write the bytes, and that is not tolerated.
  bool mayTouchIn(const Loop& loop, const MemoryRange& range, const Tolerate& tolerate);

 private:
  void buildChains();
  uint32_t addChange(uint32_t previous, const ir::Value* write, bool isCertain);
  uint32_t addChangesAtJoin(const ir::Block* join, std::span<const std::vector<const ir::Value*>> writesIn,
                            std::vector<const ir::Block*>& seenFor);
  template <typename Matters>
  Change search(uint32_t start, Matters matters) const;
  bool mayChange(const ir::Value* write, const ir::Value* access);
  bool mayBeReadFrom(const ir::Value* start, const ir::Value* write, unsigned& budget);
  void listAccessesOf(const Loop& loop);

  const ir::Function& function_;
  const Dominators& dominators_;
  AliasAnalysis& alias_;

  // Made by the first backward search.
  std::vector<Change> changes_;
  std::optional<ValueTable<uint32_t>> before_;  ///< By instruction: the change just above it.
  std::vector<uint32_t> atEnd_;                 ///< By block.

  // Of the loop that was last asked about.
  const Loop* listedLoop_ = nullptr;
  std::vector<ir::Value*> loopWrites_;
  std::vector<ir::Value*> loopAccesses_;  ///< Reads too.
};

}  // namespace midend
