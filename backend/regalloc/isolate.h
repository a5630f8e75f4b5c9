#pragma once

#include "backend/regalloc/allocation.h"

namespace backend {

/// Splits an interval around its uses, leaving the value in memory between the pieces. It takes the first of these
/// that makes progress: a piece for each loop that uses it, for each block, for each run of nearby uses.
/// A lone use needs no piece if its instruction can read the slot itself, and is changed to do so.
///
///     %0 = ...;  call @f;  use %0;  use %0     =>     [%0 = ...]  call @f  [use %0;  use %0]
///
/// Retires the interval, and returns the pieces.
std::vector<Interval*> isolateUses(Allocation& allocation, Interval& interval);

}  // namespace backend
