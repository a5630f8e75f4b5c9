#pragma once

#include <unordered_map>
#include <vector>

#include "backend/analysis/virtual_liveness.h"
#include "backend/mir/function.h"

namespace backend {

/// Proves a register allocation right, without trusting the allocator. It runs the allocated code symbolically,
/// tracking which of the original registers each physical register and spill slot holds and intersecting that at
/// joins, and checks that every operand finds the value that it named before.
///
/// Make one before allocating. The allocator must change the original instructions in place, keeping each operand's
/// position; it may add copies, spills, reloads and blocks on edges.
class AllocationChecker {
 public:
  explicit AllocationChecker(const MachineFunction& function);

  /// `instruction` was added, and computes the constant value of `reg` again.
  void noteRematerialised(const Instruction* instruction, Reg reg) { rematerialised_[instruction] = reg; }

  /// Throws support::InternalError at the first operand that may hold the wrong value.
  void check() const;

 private:
  class Simulation;

  const MachineFunction& function_;
  VirtualLiveness liveness_;
  std::unordered_map<const Block*, VirtualLiveness::Set> liveIn_;
  std::unordered_map<const Instruction*, std::vector<Operand>> originals_;
  std::unordered_map<const Instruction*, Reg> rematerialised_;
};

}  // namespace backend
