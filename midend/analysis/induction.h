#pragma once

#include "midend/analysis/linear.h"
#include "midend/analysis/loops.h"

namespace midend {
class Ranges;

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
  /// Whether the header has only phis, the test and the branch, and no other block leaves the loop.
  bool isPlain() const;
  /// Whether the test fails before the counter can wrap round. `ranges` is optional, and proves more.
  bool cannotWrap(const Ranges* ranges) const;
  /// How many times the test passes, if the start and bound are constants and the counter does not wrap.
  std::optional<uint64_t> constantTrips() const;
  /// A number of iterations that the loop is not expected to exceed, from ranges and array extents. For cost models.
  uint64_t expectedMaxTrips(const Ranges& ranges) const;
};

std::optional<CountedLoop> asCounted(Loop& loop);

/// How much a value changes from one iteration of a loop to the next, as a sum over invariant values, if that is the
/// same each time. Values that an inner loop computes afresh from invariants count as unchanging if `isUniform` says
/// so.
class Evolution {
 public:
  explicit Evolution(const Loop& loop, const std::vector<bool>* isUniform = nullptr)
      : loop_(loop), isUniform_(isUniform) {}

  /// For an integer: modulo its width.
  std::optional<Linear> stepOf(ir::Value* value) const { return stepOf(value, 0); }
  /// For a pointer: in bytes, as i64, where a narrower value in the sum stands for its sign extension.
  /// Holds between iterations that both access memory through the pointer.
  std::optional<Linear> byteStepOf(ir::Value* pointer) const { return byteStepOf(pointer, 0); }

 private:
  bool isUnchanging(const ir::Value* value) const;
  std::optional<Linear> stepOf(ir::Value* value, unsigned depth) const;
  std::optional<Linear> stepOfProduct(ir::Value* product, unsigned depth) const;
  std::optional<Linear> stepOfExtension(ir::Value* extension) const;
  std::optional<Linear> byteStepOf(ir::Value* pointer, unsigned depth) const;

  const Loop& loop_;
  const std::vector<bool>* isUniform_;
};

}  // namespace midend
