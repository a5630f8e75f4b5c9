#pragma once

#include "frontend/irgen/function_generator.h"

namespace frontend {

/// The value of a Builtin node; null if it is void.
ir::Value* generateBuiltin(FunctionGenerator& generator, const Expr& expr);

/// Stores the result of `left op right`, computed as if with integers of any size, and gives an i1 that says whether it
/// did not fit.
ir::Value* computeWithOverflow(Emitter& emit, Operator op, Operand left, Operand right, Operand resultPointer);

}  // namespace frontend
