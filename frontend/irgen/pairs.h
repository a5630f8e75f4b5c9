#pragma once

#include "frontend/ast/ast.h"
#include "frontend/irgen/emitter.h"

/// __int128 and complex numbers, which the IR does not have. Each is two values, and between operations it lies in a
/// slot that the optimiser takes apart again.
namespace frontend {

/// The low and the high word, or the real and the imaginary part.
struct Pair {
  ir::Value* first = nullptr;
  ir::Value* second = nullptr;
};

Pair loadPair(Emitter& emit, Operand pair, ir::Access access = {});
void storePair(Emitter& emit, ir::Value* address, Pair pair, ir::Access access = {});
ir::Value* holdPair(Emitter& emit, const Type* type, Pair pair);

// These take any scalars, whether simple or pairs. The operands of the last two have been converted as C says.

ir::Value* convertScalar(Emitter& emit, Operand operand, const Type* to);
/// As an i1.
ir::Value* isNonZero(Emitter& emit, Operand operand);
ir::Value* applyUnary(Emitter& emit, Operator op, Operand operand);
/// `type` is the result's. A shift count may have any integer type.
ir::Value* applyBinary(Emitter& emit, Operator op, const Type* type, Operand left, Operand right);
/// As an i1.
ir::Value* compareScalars(Emitter& emit, Operator op, Operand left, Operand right);

// wide_integers.cpp
Pair extendToPair(Emitter& emit, Operand integer);
ir::Value* convertInt128(Emitter& emit, Operand operand, const Type* to);
ir::Value* applyToInt128(Emitter& emit, Operator op, Operand left, Operand right);
ir::Value* compareInt128(Emitter& emit, Operator op, Operand left, Operand right);

// complex_numbers.cpp
ir::Value* applyToComplex(Emitter& emit, Operator op, const Type* type, Operand left, Operand right);
/// A real operand gets a zero for its imaginary part.
Pair partsOf(Emitter& emit, Operand number);

/// How gcc's helpers name a floating type: `sf`, `df`, `xf` or `tf` without the `f`.
char modeLetter(const Type* floating);

}  // namespace frontend
