#pragma once

#include <vector>

#include "midend/ir/function.h"

namespace midend {

/// Scalar replacement of aggregates. If every use of the slot touches constant offsets, cuts it wherever an access
/// starts or ends, and rewrites the accesses as loads and stores of the whole pieces. Returns the pieces' slots, or
/// nothing if the slot must stay.
std::vector<ir::Value*> splitSlot(ir::Function& function, ir::Value* slot);

}  // namespace midend
