#pragma once

#include "midend/vector/plan.h"

namespace midend {

/// Carries out a plan. Before the scalar loop goes a main loop of `parts` vectors an iteration, and if that is more
/// than one, a loop of single vectors; each starts where the one before it stopped.
void buildVectorLoops(const Plan& plan);

}  // namespace midend
