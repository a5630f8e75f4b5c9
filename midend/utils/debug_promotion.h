#pragma once

#include <map>
#include <span>
#include <unordered_map>

#include "midend/ir/debug_values.h"

namespace midend {

/// The part of SSA construction that, under -g, writes into each debug point what the promoted variables hold there.
/// `current` is the walk's table: by position in `slots`, the value where the walk stands, or null.
class DebugPromotion {
 public:
  /// The slots stop being homes.
  DebugPromotion(ir::Function& function, std::span<ir::Value* const> slots, const std::vector<ir::Value*>& current);

  /// In blocks with a higher id, the table may be out of date for this slot.
  void knowUntil(uint32_t position, uint32_t lastBlock) { lastBlock_[position] = lastBlock; }
  /// Call once the block's phis are in the table.
  void enter(const ir::Block* block);
  void noteAssignment() { latestOriginal_ = 0; }
  /// Call for each instruction that stays.
  void visit(ir::Value* instruction);

 private:
  struct Promoted {
    uint32_t line;
    uint32_t part;
    uint32_t slot;
  };

  ir::Value* heldBy(uint32_t position) const { return block_ <= lastBlock_[position] ? current_[position] : nullptr; }
  void addBindings(ir::DebugPoint& point, uint32_t line) const;

  ir::DebugValues& debug_;
  const ir::DebugInfo& info_;
  const std::vector<ir::Value*>& current_;
  std::vector<uint32_t> lastBlock_;
  uint32_t block_ = 0;  ///< Where the walk stands.
  std::unordered_map<const ir::Value*, uint32_t> positionOf_;
  /// By inlining and scope, in order of declaration.
  std::map<std::pair<uint32_t, uint32_t>, std::vector<Promoted>> promoted_;
  uint32_t latestOriginal_ = 0;  ///< With latestPoint_: a point serves until the next assignment.
  uint32_t latestPoint_ = 0;
};

}  // namespace midend
