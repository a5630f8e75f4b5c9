#pragma once

#include "frontend/sema/checker.h"

namespace frontend {

/// Names, literals, subscripts, members and the operators that take types. Hands the rest to OperatorChecker and
/// CallChecker.
///
/// Each of these takes an expression as parsed, and returns it typed, or the node that replaces it.
class ExpressionChecker : public Checker {
 public:
  using Checker::Checker;

  /// Arrays and functions stay as they are.
  Expr* check(Expr* expr);
  Expr* value(Expr* expr);
  Expr* valueOrTensor(Expr* expr);
  Expr* valueOrVoid(Expr* expr);
  /// For an operand of the comma, where an assignment of tensors may stand too.
  Expr* discarded(Expr* expr);
  Expr* condition(Expr* expr);
  /// For an operand that only gives its type.
  Expr* unevaluated(Expr* expr);

  Expr* checkName(Expr* expr, bool isCalled);
  Expr* checkString(Expr* expr);

 private:
  Expr* checkKind(Expr* expr);
  Expr* checkFunctionName(Expr* expr);
  Expr* checkIndex(Expr* expr);
  Expr* checkMember(Expr* expr);
  Expr* checkPart(Expr* expr);
  Expr* checkCast(Expr* expr);
  Expr* checkSizeOf(Expr* expr);
  Expr* checkAlignOf(Expr* expr);
  Expr* checkOffsetOf(Expr* expr);
  Expr* checkTypesCompatible(Expr* expr);
  Expr* checkGeneric(Expr* expr);
  Expr* checkCompoundLiteral(Expr* expr);
};

}  // namespace frontend
