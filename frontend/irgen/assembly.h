#pragma once

#include "frontend/irgen/function_generator.h"

namespace frontend {

/// Evaluates the operands of an `asm` statement from left to right, runs it, and stores its outputs.
void generateAssembly(FunctionGenerator& generator, const Stmt& stmt);

}  // namespace frontend
