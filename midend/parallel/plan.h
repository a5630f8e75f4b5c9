#pragma once

#include <algorithm>

#include "midend/analysis/reduction.h"
#include "midend/loop/analyses.h"
#include "midend/loop/obstacles.h"

namespace midend {

/// Some memory that an instruction reads or writes. A copy makes two.
struct MemoryAccess {
  ir::Value* instruction;
  ir::Value* pointer;
  ir::Value* bytes;  ///< An i64.
  bool isWrite;
};

/// A write and another access, which only a check before the loop can show to be independent.
struct Conflict {
  MemoryAccess write;
  MemoryAccess other;
};

/// `phi = (phi + addend) % modulus` on i32. While nothing is negative and no sum wraps, one remainder at the end gives
/// the same.
struct ModularSum {
  ir::Value* phi;
  ir::Value* addend;
  int64_t modulus;

  int64_t largestAddend() const { return INT32_MAX - modulus; }
};

/// All that is decided about one loop before any code is built.
struct ParallelPlan {
  CountedLoop counted;
  std::vector<Induction> inductions;
  std::vector<Reduction> reductions;
  std::vector<ModularSum> modularSums;
  /// Slots and variables of which each thread gets its own, since no iteration reads what another left there.
  std::vector<ir::Value*> privateObjects;
  /// Whether something private is wanted after the loop. The last iteration then runs alone, on the real thing.
  bool keepsLastIteration = false;
  /// The accesses to all other memory.
  std::vector<MemoryAccess> shared;
  std::vector<Conflict> conflicts;

  const Loop& loop() const { return *counted.loop; }
  bool isPrivate(const ir::Value* object) const { return std::ranges::count(privateObjects, object) > 0; }
};

/// Whether `value` is the address of a variable that each thread has a copy of.
inline bool isThreadLocal(const ir::Value* value) {
  return value->is(ir::Op::Symbol) && value->symbol->isThreadLocal;
}

/// By function id: whether several threads may be in it at once, so far as its declared effects allow.
std::vector<bool> findThreadSafeFunctions(const ir::Module& module);

// The steps of planning, in order.

/// Classifies the values that the loop carries, and checks that another thread could run each instruction.
Obstacle planOperations(ParallelPlan& plan, const std::vector<bool>& isThreadSafe);
/// Finds the private objects.
void planPrivateObjects(ParallelPlan& plan, LoopAnalyses& analyses);
/// Compares the shared accesses.
Obstacle planSharedMemory(ParallelPlan& plan, LoopAnalyses& analyses);

}  // namespace midend
