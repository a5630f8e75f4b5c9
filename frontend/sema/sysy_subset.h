#pragma once

#include "frontend/sema/checker.h"

namespace frontend {

/// Refuses, by name, what the shared grammar accepts and the dialect has no feature for.
class SubsetChecker : public Checker {
 public:
  using Checker::Checker;

  /// An assignment statement and the string given to putf do not come through here.
  void check(const Expr& expr) const;
  void check(const Declaration& declaration, const Declarator& declarator) const;
  void checkParameter(const Declaration& parameter) const;
  void checkBraces(const Initializer& list, const Type* type) const;

  /// Without pointers, only a subscript or a call can make use of an array or a function.
  void requireNumber(const Expr& checked) const;

 private:
  void checkOperator(const Expr& expr) const;
  void requireDimension(const Specifiers& specifiers, const Declarator& declarator) const;
};

}  // namespace frontend
