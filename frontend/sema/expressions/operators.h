#pragma once

#include "frontend/sema/checker.h"

namespace frontend {

/// Unary, binary, conditional and assignment operators.
class OperatorChecker : public Checker {
 public:
  using Checker::Checker;

  Expr* check(Expr* expr);
  /// Also checks `++` and `--`.
  Expr* checkAssignment(Expr* expr);

  // These make new nodes of values that are checked already.
  Expr* combine(Operator op, Expr* left, Expr* right);
  Expr* choose(Expr* condition, Expr* left, Expr* right);

  void requireOperands(const Expr& expr, const Type* left, const Type* right);
  void requireSteppable(const Type* pointer, Position position);
  void requireModifiable(const Expr& target, Position position, std::string_view what);
  /// For an lvalue whose address goes somewhere.
  void noteAddressTaken(const Expr& lvalue, Position position);

 private:
  Expr* checkUnary(Expr* expr);
  Expr* checkAddressOf(Expr* expr);
  Expr* checkDereference(Expr* expr);
  Expr* checkBinary(Expr* expr);
  Expr* checkPointerArithmetic(Expr* expr);
  Expr* checkPointerComparison(Expr* expr);
  Expr* checkConditional(Expr* expr);
  Expr* checkChoices(Expr* expr);
  const Type* commonPointerType(const Expr& left, const Expr& right);
  const Type* mismatchedChoiceType(const Expr& expr);
  Expr* convertOperand(Expr* operand, const Type* common);
};

}  // namespace frontend
