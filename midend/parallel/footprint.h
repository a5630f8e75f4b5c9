#pragma once

#include "midend/ir/builder.h"
#include "midend/parallel/plan.h"

/// The stretch of memory that an access stays within during one iteration, inner loops and all. For `a[i * n + j]`
/// with j from 0 to m, it is m elements from `a + i * n`.
namespace midend {

/// The number `start + step * t` for iteration t, which counts from 0. Both parts are i64.
struct Line {
  ir::Value* start;
  ir::Value* step;
};

/// The least and the greatest that something can be in each iteration.
struct Bounds {
  Line low;
  Line high;
};

/// Whether FootprintEmitter can bound the access: its subscripts are sums of counters times invariants.
bool hasFootprint(const MemoryAccess& access, const ParallelPlan& plan);
/// Whether both ends of the footprint depend on the iteration.
bool footprintMoves(const MemoryAccess& access, const ParallelPlan& plan);
/// Whether just one end does, so that each iteration touches what all the earlier ones did, or all the later ones will.
bool footprintStretches(const MemoryAccess& access, const ParallelPlan& plan);

/// Computes footprints before the loop.
class FootprintEmitter {
 public:
  /// `last` is the number of the last iteration.
  FootprintEmitter(ir::Builder& builder, const ParallelPlan& plan, ir::Value* last)
      : builder_(builder), plan_(plan), last_(last), magnitudes_(last) {}

  /// The addresses of the first and the last byte.
  Bounds footprintOf(const MemoryAccess& access);
  ir::Value* at(const Line& line, ir::Value* iteration);
  /// The condition under which the footprints so far are true: no subscript, nor any part of one, comes near to
  /// wrapping round, and what was taken not to be negative is not.
  ir::Value* areValid();

 private:
  Bounds boundsOfPointer(ir::Value* pointer);
  Bounds boundsOf(ir::Value* integer);
  Bounds computeBounds(ir::Value* integer);
  Bounds boundsOfInnerCounter(const CountedLoop& inner);
  Bounds boundsOfProduct(ir::Value* multiplication);
  static Bounds exactly(ir::Value* start, ir::Value* step);
  Bounds scaled(const Bounds& bounds, int64_t factor);
  Bounds sum(const Bounds& a, const Bounds& b);
  Line sum(const Line& a, const Line& b);
  Line product(const Line& line, ir::Value* factor);
  Line shifted(const Line& line, int64_t amount);
  void requireSmall(const Line& line);
  void requireNotNegative(const Line& line);
  ir::Value* widened(ir::Value* integer);

  ir::Builder& builder_;
  const ParallelPlan& plan_;
  ir::Value* last_;
  ir::Value* magnitudes_;  ///< The OR of all that must be small.
  const ir::Block* where_ = nullptr;
};

}  // namespace midend
