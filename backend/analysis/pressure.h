#pragma once

#include <array>
#include <vector>

#include "backend/mir/function.h"

namespace backend {

class VirtualLiveness;

/// How many virtual registers of each bank are live at the busiest point of each block. Hoisting and sinking share
/// this one model, so that neither undoes the other. It is a snapshot that a pass adjusts as it moves code.
class RegisterPressure {
 public:
  RegisterPressure(const MachineFunction& function, const VirtualLiveness& liveness);

  int of(const Block* block, Bank bank) const { return peaks_[block->index][static_cast<unsigned>(bank)].anywhere; }
  /// How many more values could live right through `block` without a spill; negative if it spills already.
  /// In a block with a call, such values compete for the callee-saved registers alone.
  int room(const Block* block, Bank bank) const;
  /// Records that `change` more values (or fewer) live right through `block`.
  void add(const Block* block, Bank bank, int change);

 private:
  struct Peak {
    int anywhere = 0;
    int acrossCalls = 0;
  };

  std::vector<std::array<Peak, bankCount>> peaks_;
  std::vector<bool> hasCall_;
  std::array<Peak, bankCount> limits_;
};

}  // namespace backend
