#pragma once

#include "frontend/irgen/function_generator.h"

/// Tensor expressions. Scalars, calls and products are evaluated first, from left to right, and all the rest is one
/// loop over the elements:
///
///     c = a * f() + b[i]   =>   s = f(); p = b[i]; for each n: c[n] = a[n] * s + p[n]
///
/// That needs no temporary even if `c` is an operand: two views of one shape are either the same or apart.
namespace frontend {

/// Whether the expression computes or assigns a tensor, rather than naming one or calling for one.
bool isTensorOperation(const Expr& expr);

/// Returns the address of the result.
ir::Value* generateTensor(FunctionGenerator& generator, const Expr& expr);

/// Evaluates a tensor, or a scalar for every element, into room that no operand can overlap.
void initializeTensor(FunctionGenerator& generator, const Place& target, const Expr& value);

}  // namespace frontend
