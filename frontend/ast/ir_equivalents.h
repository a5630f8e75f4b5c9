#pragma once

#include "frontend/ast/ast.h"
#include "midend/ir/op.h"
#include "midend/ir/type.h"

/// What C's types and operators are in the IR. Constant folding and IR generation both ask here, so they agree.
namespace frontend {

/// Whether one IR value holds the type. That leaves out __int128 and complex numbers, which are pairs in memory.
inline bool isSimple(const Type* type) {
  return type->isScalar() && !type->isInt128() && !type->isComplex();
}

/// `type` is simple. _Bool is an i8 that holds 0 or 1.
ir::Type irType(const Type* type);
ir::Op irOp(Operator op, const Type* operands);
ir::Predicate irPredicate(Operator op, const Type* operands);
/// The one instruction between two scalar types whose IR types differ. The target must not be _Bool, and an integer
/// must be wide enough for the instruction.
ir::Op irConversion(const Type* from, const Type* to);

}  // namespace frontend
