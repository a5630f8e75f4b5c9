#pragma once

#include "midend/analysis/conditions.h"
#include "midend/analysis/range_arithmetic.h"

namespace midend {

/// The signed range of every scalar integer, sharpened at each use by the branches above it.
///
/// Walks the function a few times, starting from "nothing is reached". A phi that keeps growing is widened to its
/// type's limit, and two last walks win back what the loop's own test guarantees.
///
/// The answers stay true while a pass edits the function, so long as old values keep their meaning. Of new values and
/// new blocks nothing is known.
class Ranges {
 public:
  /// The function must be normalised.
  Ranges(const ir::Function& function, const Dominators& dominators);

  /// The value must dominate the block, since its range may rest on the branches above its own definition.
  /// Never empty: in code that cannot run, the answer is the type's full range.
  ir::Range at(const ir::Value* value, const ir::Block* block) const;
  bool isNonNegative(const ir::Value* value, const ir::Block* block) const { return at(value, block).min >= 0; }
  /// For an Add, Sub or Mul: whether it gives the mathematical result whenever `block` is reached.
  bool cannotOverflow(const ir::Value* instruction, const ir::Block* block) const;

  /// Whether the condition is certainly true, or certainly false, in the block.
  std::optional<bool> decide(Condition condition, const ir::Block* block) const;
  bool proves(Condition condition, const ir::Block* block) const { return decide(condition, block) == true; }

  /// Likewise, but only by the branches above the block, so that it may be asked about any values.
  std::optional<bool> decideByBranches(Condition condition, const ir::Block* block) const;

  /// A number that `a - b` cannot exceed in the block, taken as mathematical integers. Follows comparisons, constant
  /// offsets and counters that only rise or fall. Both are i32 or i64 of one type.
  int64_t maxDifference(const ir::Value* a, const ir::Value* b, const ir::Block* block) const;

 private:
  enum class Phase : uint8_t { Growing, Widening, GivingUp, Narrowing };

  bool walk(const ir::Function& function, Phase phase);
  ir::Range defined(const ir::Value* value) const;
  ir::Range sharpened(const ir::Value* value, const ir::Block* block) const;
  ir::Range evaluate(const ir::Value* instruction) const;
  ir::Range evaluatePhi(const ir::Value* phi) const;
  bool isImpossible(Condition condition, const ir::Block* block) const;
  int64_t difference(const ir::Value* a, const ir::Value* b, const ir::Block* block, unsigned& budget) const;
  template <typename Visit>
  void forEachBound(const ir::Value* value, bool upper, const ir::Block* block, Visit visit) const;

  DominatingConditions conditions_;
  ValueTable<ir::Range> ranges_;
  mutable std::vector<Condition> edgeConditions_;
};

}  // namespace midend
