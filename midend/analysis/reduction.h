#pragma once

#include <optional>

#include "midend/analysis/loops.h"

namespace midend {

struct Reduction {
  ir::Value* phi;
  ir::Op op;
};

/// If the header phi only gathers integers with one associative operation, and the loop never looks at the running
/// result, returns that operation: the values may then be gathered in any order. Subtracting counts as adding.
std::optional<ir::Op> reductionOf(const ir::Value* phi, const Loop& loop);

}  // namespace midend
