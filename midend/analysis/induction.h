#pragma once

#include "midend/analysis/linear.h"
#include "midend/analysis/loops.h"

namespace midend {
class Ranges;

/// Steps and offsets below this cannot carry a valid subscript round to another valid one.
constexpr uint64_t maxSubscriptStep = 1 << 28;

/// A header phi that gains the same amount in each iteration.
struct Induction {
  ir::Value* phi;
  ir::Value* start;
  ir::Value* next;  ///< What the latch gives the phi.
  Linear step;      ///< Over invariant values. For a pointer it is a constant, in bytes.
};

/// The loop must have a preheader and one latch.
std::optional<Induction> asInduction(ir::Value* phi, const Loop& loop);

/// A loop whose header does `while (counter PREDICATE bound)`, with a counter that moves towards an invariant bound by
/// a constant step. It may have other exits too. Loops keep this form until they are rotated, late in the pipeline.
struct CountedLoop {
  Loop* loop;
  ir::Value* counter;  ///< An i32 or i64 phi.
  ir::Value* start;
  ir::Value* next;
  ir::Value* bound;
  int64_t step;
  ir::Predicate predicate;  ///< Never Eq.
  ir::Value* test;          ///< The comparison, which only the header's branch uses.
  ir::Block* body;          ///< The header's successor in the loop.
  ir::Block* exit;          ///< Its other successor.

  bool isInclusive() const;
  /// Whether the header has only phis, the test and the branch.
  bool hasPlainHeader() const;
  /// Whether that holds, and no other block leaves the loop.
  bool isPlain() const;
  /// Whether the test fails before the counter can wrap round. `ranges` is optional, and proves more.
  bool cannotWrap(const Ranges* ranges) const;
  /// How many times the test passes, if the start and bound are constants and the counter does not wrap.
  std::optional<uint64_t> constantTrips() const;
  /// A number of iterations that the loop is not expected to exceed, from ranges and array extents. For cost models.
  uint64_t expectedMaxTrips(const Ranges& ranges) const;
};

std::optional<CountedLoop> asCounted(Loop& loop);

}  // namespace midend
