#pragma once

#include <span>

#include "midend/ir/function.h"

namespace midend {

/// Turns slots into SSA values, placing phis on iterated dominance frontiers. Each slot must be used only by
/// lifetime markers, and as the address of plain loads and stores of one type.
/// A load with no store before it gives zero. The function must be normalised.
void promoteToValues(ir::Function& function, std::span<ir::Value* const> slots);

}  // namespace midend
