#pragma once

#include <optional>
#include <vector>

#include "frontend/ast/ast.h"

namespace frontend {

/// The elements, in row order, of an expression over constants and const tensors; a scalar is repeated to fill `type`.
/// Nothing if it is no constant, or if it would take more than limits::repeatedValues steps.
std::optional<std::vector<Bits>> tensorConstant(const Expr& expr, const Type* type);

}  // namespace frontend
