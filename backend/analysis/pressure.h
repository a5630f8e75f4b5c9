#pragma once

#include <array>
#include <vector>

#include "backend/analysis/virtual_liveness.h"
#include "backend/mir/function.h"
#include "support/graph/cycles.h"

namespace backend {

/// How many virtual registers of each bank are live at the busiest point of each block. Hoisting and sinking share
/// this one model, so that neither undoes the other. It is a snapshot that a pass adjusts as it moves code.
class RegisterPressure {
 public:
  explicit RegisterPressure(const MachineFunction& function);

  const VirtualLiveness& liveness() const { return liveness_; }

  int of(const Block* block, Bank bank) const { return peaks_[block->index][static_cast<unsigned>(bank)].anywhere; }
  /// How many more values could live right through `block` without a spill; negative if it spills already.
  /// In a block with a call, such values compete for the callee-saved registers alone.
  int room(const Block* block, Bank bank) const;
  /// The least room in any block of a loop. An innermost loop without calls may also have the registers of the values
  /// that only pass through it, since those can wait in memory.
  int room(const support::Cycle& loop, Bank bank) const;

  /// Records that `change` more values (or fewer) live right through `block`.
  void add(const Block* block, Bank bank, int change);

 private:
  struct Peak {
    int anywhere = 0;
    int acrossCalls = 0;
  };

  int passingThrough(const support::Cycle& loop, Bank bank) const;

  const MachineFunction& function_;
  VirtualLiveness liveness_;
  std::vector<std::array<Peak, bankCount>> peaks_;
  std::vector<bool> hasCall_;
  std::array<Peak, bankCount> limits_;
};

}  // namespace backend
