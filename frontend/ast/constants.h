#pragma once

#include <optional>

#include "frontend/ast/ast.h"

/// The values of constant expressions, worked out by the IR's own evaluator.
namespace frontend {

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
