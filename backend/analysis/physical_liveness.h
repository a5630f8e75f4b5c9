#pragma once

#include <vector>

#include "backend/mir/function.h"

namespace backend {

/// Which physical units, the flags among them, hold a value that is read later. Works in every form. It is a
/// snapshot: nothing is stored in the code, so nothing can go stale there. Reserved registers get no special care.
class PhysicalLiveness {
 public:
  explicit PhysicalLiveness(const MachineFunction& function);

  UnitSet liveIn(const Block* block) const { return liveIn_[block->index]; }
  UnitSet liveOut(const Block* block) const;

  /// Given the units live after `instruction`, those live before it.
  UnitSet stepBack(UnitSet liveAfter, const Instruction& instruction) const;

  /// Whether any of `units` may be read, before it is written, from `position` on. Looks a short way ahead and then
  /// answers true, so it costs constant time.
  bool isLiveBefore(const Instruction& position, UnitSet units) const;
  bool isLiveAfter(const Instruction& position, UnitSet units) const;

  /// For a pass that has changed a block but nothing about its successors' needs.
  void recompute(const Block* block);

 private:
  const MachineFunction& function_;
  std::vector<UnitSet> liveIn_;
};

}  // namespace backend
