#pragma once

#include <optional>

#include "frontend/ast/ast.h"
#include "midend/ir/op.h"
#include "midend/ir/type.h"

/// What C's types and operators are in the IR, and the values of constant expressions. The checker folds with the
/// IR's evaluator and the very operations that IR generation emits, so the two cannot disagree.
namespace frontend {

/// `type` is scalar. _Bool is an i8 that holds 0 or 1.
ir::Type irType(const Type* type);
ir::Op irOp(Operator op, const Type* operands);
ir::Predicate irPredicate(Operator op, const Type* operands);
/// The one instruction between two scalar types whose IR types differ. The target must not be _Bool, and an integer
/// must be wide enough for the instruction.
ir::Op irConversion(const Type* from, const Type* to);

/// The number that an integer constant stands for. An unsigned long above LONG_MAX comes out negative.
int64_t integerValue(const Expr& constant);
bool isTrue(const Expr& constant);
bool isNullPointerConstant(const Expr& expr);

/// Marks a checked expression as constant if its operands are and its result is defined.
void fold(Expr& expr);

/// An address that the linker can compute. Without a symbol, it is just a number.
struct ConstantAddress {
  Symbol* symbol = nullptr;
  int64_t offset = 0;
};

std::optional<ConstantAddress> constantAddress(const Expr& pointer);

}  // namespace frontend
