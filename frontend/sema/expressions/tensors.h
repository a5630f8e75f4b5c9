#pragma once

#include "frontend/sema/checker.h"

namespace frontend {

/// Operators on whole tensors. The nodes are those of scalars, with tensor types; a scalar operand stays one, and goes
/// with every element.
///
///     tensor int a[2][3]; ... a * 0.5   =>   (convert a : tensor float[2][3]) * (0.5 : float) : tensor float[2][3]
class TensorChecker : public Checker {
 public:
  using Checker::Checker;

  /// For a Unary or a Binary whose operands are checked.
  static bool handles(const Expr& expr);
  Expr* checkOperator(Expr* expr);

  /// The left side is checked, and is a tensor.
  Expr* checkAssignment(Expr* expr);
  /// The value of a `return`. The first one gives the function's result its shape.
  Expr* checkResult(Expr* value);

  /// A checked scalar, or a tensor of the same shape, with the elements of `type`.
  Expr* convertFor(Expr* value, const Type* type, Position position);

 private:
  const Type* withElement(const Type* shape, const Type* element);
  Expr* convertElements(Expr* operand, const Type* element);
  const Type* productType(const Expr& expr, const Type* element);
};

}  // namespace frontend
