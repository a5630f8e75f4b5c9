#pragma once

#include <map>
#include <span>
#include <unordered_map>
#include <unordered_set>

#include "midend/ir/debug_info.h"

namespace ir {
class Block;
class Function;

/// Keeps a function's debug records true while passes change its code. Value and Cloner report each replacement,
/// move, erasure and copy here, and Function::normalize() settles them; so few passes know of it. In doubt, a
/// variable becomes unavailable.
class DebugValues : public DebugRecords {
 public:
  explicit DebugValues(Function& function) : function_(function) {}

  void noteReplaced(const Value* value, Value* replacement);
  /// Restates `x + 8` through `x`, and notes that memory goes stale if the instruction is a write.
  void noteErasing(const Value* instruction);
  /// An instruction that leaves its block no longer stands for its place in the source.
  void noteMoving(Value* instruction, const Block* destination);

  /// After a region is copied, a value in it speaks only for that region: the code beyond may have come by the copy.
  /// Returns the region's number, which is `region` unless that is 0.
  uint32_t noteDuplicated(const Value* original, uint32_t region);
  void noteCopy(const Value* original, const Value* copy);

  /// For a pass that changes what a value means: no variable is described by it any more.
  void forget(const Value* value) { replacements_[value] = {}; }
  /// For a pass that reorders iterations: the blocks' values describe nothing, and a debugger does not stop in them.
  void hide(std::span<Block* const> blocks);

  /// For SSA repair: beyond its own block, each of these values is to be read from its slot.
  void readThroughSlots(const std::unordered_map<const Value*, Value*>& slotOf);
  /// The slot is being replaced by smaller ones, and this is one.
  void addPiece(const Value* slot, int64_t offset, Value* piece);

  /// What `value` has become, as seen from the instruction `at`, if there is one.
  DebugValue resolve(DebugValue value, const Value* at,
                     const std::unordered_map<const Value*, Value*>* slotOf = nullptr) const;

  /// From now until settle(), what is erased could never run, so memory stays true.
  bool isErasingUnreachable = false;

  /// Once the function is normalised: gives each point one block, and drops what does not dominate it.
  void settle();

 private:
  struct Membership {
    uint32_t region = 0;
    bool isDuplicated = false;
  };

  template <typename Rewrite>
  void rewritePoints(Rewrite rewrite);
  void noteDisturbed(const Value* write);
  void splitHomes();
  bool exists(const Value* value) const;
  Membership membershipOf(const Value* value) const;

  Function& function_;
  // These last until settle().
  std::unordered_map<const Value*, DebugValue> replacements_;
  std::unordered_map<const Value*, Membership> memberships_;
  std::unordered_set<const Value*> staleHomes_;
  std::multimap<const Value*, DebugValue> pieces_;  ///< Each with its offset for an addend.
  uint32_t regionCount_ = 0;
};

}  // namespace ir
