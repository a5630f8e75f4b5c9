#pragma once

#include "frontend/sema/checker.h"

namespace frontend {

/// Warns of single constructs that are legal, but seldom mean what their author thinks.
class SlipChecker : public Checker {
 public:
  using Checker::Checker;

  // These take what is not yet checked.
  void checkAsWritten(Expr& expr) const;
  void checkCondition(const Expr& expr) const;
  /// Of an `if` or a loop.
  void checkBody(const Stmt& stmt) const;

  // These take what is.
  void checkConversion(const Expr& operand, const Type* to) const;
  void checkAssignedConstant(const Expr& operand, const Type* to) const;
  void checkDiscarded(const Expr& expr) const;

 private:
  void checkSigns(const Expr& expr) const;
  bool isWrappedLiteral(const Expr& expr) const;
  void warnOfWrapping(const Expr& literal) const;
};

}  // namespace frontend
