#pragma once

#include "midend/parallel/plan.h"

namespace midend {

/// A loop as a function `void (ptr record, i64 first, i64 end)`, which runs the iterations with those numbers.
///
/// The record has a field for the total of each reduction, to which the function adds its part; then two for each
/// modular sum, its total of 64 bits and a word that turns negative if an addend does not suit; then one for each
/// input.
struct Task {
  static constexpr int64_t fieldBytes = 8;

  ir::Function* function;
  std::vector<ir::Value*> inputs;  ///< The values from outside the loop, in the loop's own function.
};

/// Copies the loop into a task. The task only unpacks its record for a second function, whose parameters say all that
/// was known about the inputs, so that later passes do as well there as on the original.
Task outlineLoop(const ParallelPlan& plan, LoopAnalyses& analyses);

}  // namespace midend
