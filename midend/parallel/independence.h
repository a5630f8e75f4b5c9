#pragma once

#include "midend/ir/builder.h"
#include "midend/parallel/plan.h"

namespace midend {

/// The outcome of the check before a loop.
struct Independence {
  ir::Value* holds;
  /// The number of an iteration that must run alone, after those before it and before the rest: it writes what all
  /// the others read, as row k does in Floyd-Warshall. If there is none, the number is out of range.
  ir::Value* alone;
};

/// Compares the footprints of each of the plan's conflicts, over `trips` iterations, which is at least one.
Independence emitIndependenceCheck(ir::Builder& builder, const ParallelPlan& plan, ir::Value* trips);

}  // namespace midend
