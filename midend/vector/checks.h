#pragma once

#include "midend/ir/builder.h"
#include "midend/vector/plan.h"

namespace midend {

/// The condition, computed before the loop, under which the plan's overlap and bounds checks all pass; or null if it
/// has none. `trips` is how many iterations the vector code may do.
ir::Value* emitChecks(ir::Builder& builder, const Plan& plan, ir::Value* trips);

}  // namespace midend
