// Complex constants. They are too large to keep in the tree, so each is worked out where one is needed.

#include "frontend/constants/constants.h"
#include "frontend/constants/wide_numbers.h"

namespace frontend {
namespace {

using Result = std::optional<ComplexConstant>;
using Part = std::optional<Bits>;
using enum Operator;

/// Each operator of a chain asks about all those before it, so a longer chain is not followed.
constexpr uint32_t tallestConstant = 500;

Result both(Part real, Part imaginary) {
  return real && imaginary ? Result({*real, *imaginary}) : std::nullopt;
}

Result converted(const Expr& operand, const Type* part) {
  Result number = complexConstant(operand);
  if (!number) return std::nullopt;
  const Type* from = operand.type->real();
  return both(convertConstant(number->real, from, part), convertConstant(number->imaginary, from, part));
}

Result unary(const Expr& expr) {
  Result number = complexConstant(*expr.left);
  if (!number || expr.op == Plus) return number;
  const Type* part = expr.type->part;
  Part real = expr.op == Negate ? evaluateUnary(Negate, part, number->real) : number->real;
  return both(real, evaluateUnary(Negate, part, number->imaginary));
}

/// A real operand has no imaginary part, not even a zero, whose sign would show.
Result binary(const Expr& expr) {
  Result left = complexConstant(*expr.left);
  Result right = left ? complexConstant(*expr.right) : std::nullopt;
  if (!right) return std::nullopt;
  const Type* part = expr.type->part;
  auto apply = [&](Operator op, Part x, Part y) { return x && y ? evaluateBinary(op, part, *x, *y) : std::nullopt; };
  auto [a, b] = *left;
  auto [c, d] = *right;
  Operator op = expr.op;
  bool isAdditive = op == Add || op == Subtract;
  if (!expr.right->type->isComplex()) return both(apply(op, a, c), isAdditive ? b : apply(op, b, c));
  if (!expr.left->type->isComplex() && op != Divide) {
    Part imaginary = op == Subtract ? evaluateUnary(Negate, part, d) : d;
    return both(apply(op, a, c), isAdditive ? imaginary : apply(op, a, d));
  }
  if (isAdditive) return both(apply(op, a, c), apply(op, b, d));
  if (part->isFloating()) return computeComplexExactly(op, part, *left, *right);
  Part ac = apply(Multiply, a, c);
  Part bd = apply(Multiply, b, d);
  Part ad = apply(Multiply, a, d);
  Part bc = apply(Multiply, b, c);
  if (op == Multiply) return both(apply(Subtract, ac, bd), apply(Add, ad, bc));
  Part norm = apply(Add, apply(Multiply, c, c), apply(Multiply, d, d));
  return both(apply(Divide, apply(Add, ac, bd), norm), apply(Divide, apply(Subtract, bc, ad), norm));
}

}  // namespace

Result complexConstant(const Expr& expr) {
  if (expr.isConstant) return ComplexConstant{expr.bits, 0};
  if (!expr.type->isComplex() || expr.height > tallestConstant) return std::nullopt;
  switch (expr.kind) {
    case ExprKind::MakeComplex:
      if (!expr.left->isConstant || !expr.right->isConstant) return std::nullopt;
      return ComplexConstant{expr.left->bits, expr.right->bits};
    case ExprKind::Cast:
    case ExprKind::Convert: return converted(*expr.left, expr.type->part);
    case ExprKind::Unary: return unary(expr);
    case ExprKind::Binary: return binary(expr);
    case ExprKind::Conditional:
      if (!expr.condition->isConstant) return std::nullopt;
      return complexConstant(isTrue(*expr.condition) ? *expr.left : *expr.right);
    default: return std::nullopt;
  }
}

}  // namespace frontend
