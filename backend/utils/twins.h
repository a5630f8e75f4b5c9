#pragma once

#include <cstddef>
#include <memory_resource>
#include <unordered_set>

#include "backend/mir/function.h"

/// What the passes that merge instructions share. Twins are instructions that compute the same value.
namespace backend {
class DefUse;

/// A set of instructions, in which two that compute the same value count as one. It is never iterated.
class TwinTable {
 public:
  explicit TwinTable(const MachineFunction& function) : function_(function) {}
  /// Saves rehashing, which has to visit every instruction again.
  void reserve(size_t count) { instructions_.reserve(count); }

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
  std::pmr::monotonic_buffer_resource arena_;
  std::pmr::unordered_set<Instruction*, Hash, Equal> instructions_{&arena_};
};

/// Erases `instruction`, and has its users read the result of `twin`.
void replaceByTwin(DefUse& defUse, Instruction& instruction, const Instruction& twin);

}  // namespace backend
