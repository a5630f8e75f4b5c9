#pragma once

#include "midend/ir/builder.h"
#include "midend/loop/analyses.h"

/// How much a loop does, in simple instructions. These are guesses: they choose between two right ways to run it.
namespace midend {

/// What the whole loop is not expected to exceed, from ranges and the extents of arrays.
double expectedMaxWork(Loop& loop, const Ranges& ranges);

/// Computes before the loop what its middle iteration does, as an i64.
ir::Value* emitWorkOfIteration(ir::Builder& builder, const CountedLoop& counted);

}  // namespace midend
