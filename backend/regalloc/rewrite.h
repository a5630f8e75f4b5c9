#pragma once

#include "backend/regalloc/allocation.h"

namespace backend {

class AllocationChecker;

/// Puts the chosen registers into the code, adds the moves that take each value from one interval to the next, and
/// lets values that are never live together share a spill slot. `checker` may be null.
void applyAllocation(Allocation& allocation, AllocationChecker* checker);

}  // namespace backend
