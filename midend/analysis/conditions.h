#pragma once

#include <optional>

#include "midend/analysis/dominators.h"
#include "midend/analysis/value_table.h"

namespace midend {

/// `left PREDICATE right`, for integers or pointers.
struct Condition {
  ir::Predicate predicate;
  ir::Value* left;
  ir::Value* right;

  Condition mirrored() const { return {swapped(predicate), right, left}; }
  Condition negated() const { return {inverted(predicate), left, right}; }
};

inline Condition conditionOf(const ir::Value* compare) {
  return {compare->predicate, compare->operand(0), compare->operand(1)};
}

/// The comparisons that must have held for control to go from `from` straight to `to`.
void appendEdgeConditions(const ir::Block* from, const ir::Block* to, std::vector<Condition>& conditions);

/// Whether `asked` is settled by `known`: because they compare the same values, or one value with two constants.
std::optional<bool> implies(Condition known, Condition asked);

/// For each block, the comparisons that the branches above it have settled.
class DominatingConditions {
 public:
  /// Only this many of the nearest are ever looked at.
  static constexpr unsigned maxVisited = 24;

  DominatingConditions(const ir::Function& function, const Dominators& dominators);

  /// Calls `visit` with each condition on `value` that holds in `block`, turned so that the value is on the left.
  template <typename Visit>
  void forEach(const ir::Value* value, const ir::Block* block, Visit visit) const {
    if (!isCompared_.get(value) || block->id >= nearest_.size()) return;
    uint32_t index = nearest_[block->id];
    for (unsigned visited = 0; index != none && visited < maxVisited; ++visited, index = above_[index]) {
      const Condition& condition = conditions_[index];
      if (condition.left == value) visit(condition);
      if (condition.right == value) visit(condition.mirrored());
    }
  }

 private:
  static constexpr uint32_t none = UINT32_MAX;

  std::vector<Condition> conditions_;
  std::vector<uint32_t> above_;    ///< By condition: the next one up the dominator tree.
  std::vector<uint32_t> nearest_;  ///< By block.
  ValueTable<uint8_t> isCompared_;
};

}  // namespace midend
