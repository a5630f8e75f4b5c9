#pragma once

#include "backend/regalloc/allocation.h"

namespace backend {

class AllocationChecker;

/// Puts the chosen registers into the code, adds the moves that take each value from one interval to the next, and
/// lets values that are never live together share a spill slot. `checker` may be null.
///
///     [%0 = ...] in rax;  call @f;  [use %0] in rcx     =>     rax = ...;  store [slot0], rax;  call @f
///                                                              rcx = load [slot0];  use rcx
void applyAllocation(Allocation& allocation, AllocationChecker* checker);

}  // namespace backend
