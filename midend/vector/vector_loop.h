#pragma once

#include "midend/vector/plan.h"

namespace midend {

/// Carries out a plan. Before the scalar loop goes a main loop of `parts` vectors an iteration, and if that is more
/// than one, a loop of single vectors; each starts where the one before it stopped. Where iterations may be
/// repeated, the last vector overlaps the one before it, and the scalar loop runs only if there is no whole vector.
/// Where a register has 32 lanes, a loop of half as many comes last.
void buildVectorLoops(const Plan& plan);

}  // namespace midend
