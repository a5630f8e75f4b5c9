#pragma once

#include <cstddef>
#include <unordered_set>

#include "backend/mir/control_flow.h"

/// What the passes that move and merge instructions share.
namespace backend {
class DefUse;
class PhysicalLiveness;

/// Whether the instruction does nothing but compute one virtual register, from virtual registers and perhaps memory.
/// It may still destroy the flags, so they must be dead wherever it goes.
bool onlyComputesResult(const Instruction& instruction, const PhysicalLiveness& liveness);

/// Moves an instruction to just before `position`. In another block it loses its line, unless `position` has the same
/// one: a debugger would otherwise seem to jump about.
void moveBefore(Instruction& instruction, Instruction& position);

/// The block outside a reducible cycle that only jumps to its header, and through which it is always entered; or null.
Block* preheaderOf(const MachineFunction& function, const support::CycleForest& cycles, support::CycleId cycle);

/// Whether some edge goes backwards in the layout, as one edge of every cycle must. Far cheaper than finding cycles.
bool mayHaveCycle(const MachineFunction& function);

/// A set of instructions, in which two that compute the same value count as one. It is never iterated.
class TwinTable {
 public:
  explicit TwinTable(const MachineFunction& function) : function_(function) {}

  /// An earlier instruction that differs only in its result, which has the same class; or null.
  Instruction* find(Instruction& instruction) const;
  /// Takes the place of its twin, if it has one.
  void add(Instruction& instruction);

 private:
  struct Hash {
    size_t operator()(const Instruction* instruction) const;
  };
  struct Equal {
    bool operator()(const Instruction* a, const Instruction* b) const;
  };

  const MachineFunction& function_;
  std::unordered_set<Instruction*, Hash, Equal> instructions_;
};

/// Erases `instruction`, and has its users read the result of `twin`.
void replaceByTwin(DefUse& defUse, Instruction& instruction, const Instruction& twin);

}  // namespace backend
