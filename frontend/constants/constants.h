#pragma once

#include <optional>

#include "frontend/ast/ast.h"

/// The values of constant expressions. Whatever the IR's own evaluator can hold, it works out.
namespace frontend {

/// The low bits that `type` has room for, sign-extended.
Bits wrapTo(const Type* type, Bits bits);

/// The number that an integer constant stands for. Only an unsigned __int128 can come out negative wrongly.
Bits integerValue(Bits bits, const Type* type);
inline Bits integerValue(const Expr& constant) {
  return integerValue(constant.bits, constant.type);
}
bool isTrue(Bits bits, const Type* type);
inline bool isTrue(const Expr& constant) {
  return isTrue(constant.bits, constant.type);
}
bool isNullPointerConstant(const Expr& expr);

/// These three work on real types and pointers, and give nothing where the result is undefined.
std::optional<Bits> convertConstant(Bits bits, const Type* from, const Type* to);
std::optional<Bits> evaluateUnary(Operator op, const Type* type, Bits operand);
std::optional<Bits> evaluateBinary(Operator op, const Type* type, Bits left, Bits right);

/// Marks a checked expression as constant if its operands are and its result is defined.
void fold(Expr& expr);

/// An address that the linker can compute. Without a symbol, it is just a number.
struct ConstantAddress {
  Symbol* symbol = nullptr;
  int64_t offset = 0;
};

std::optional<ConstantAddress> constantAddress(const Expr& pointer);
std::optional<ConstantAddress> constantAddressOf(const Expr& lvalue);

/// Both parts have the expression's real type.
struct ComplexConstant {
  Bits real = 0;
  Bits imaginary = 0;
};

/// The value of an arithmetic expression, complex or not, if it is a constant.
std::optional<ComplexConstant> complexConstant(const Expr& expr);

/// What an lvalue holds, if it lies in a string or in a const variable with a constant initialiser.
std::optional<Bits> readConstantObject(const Expr& lvalue);

}  // namespace frontend
