#pragma once

#include "frontend/sema/expressions/conversions.h"

namespace frontend {

/// Calls, and their arguments.
class CallChecker : public Checker {
 public:
  using Checker::Checker;

  Expr* check(Expr* call);

  void requireArgumentCount(const Expr& call, size_t least, size_t most, const Symbol* callee = nullptr);

 private:
  Expr* checkTimerCall(Expr* call, const Symbol& timer);
  void checkArguments(Expr& call, const Type* function, const Symbol* callee);
  Expr* checkArgument(Expr* argument, const Type* parameter, Conversions::Purpose purpose);
  Expr* checkArrayArgument(Expr* argument, const Type* parameter, const Symbol* callee, Conversions::Purpose purpose);
  void checkPromises(const Expr& call, const Symbol& callee);
};

}  // namespace frontend
