#pragma once

#include "frontend/sema/checker.h"

namespace frontend {

/// Statements, and where `break`, `continue` and `case` may stand.
class StatementChecker : public Checker {
 public:
  using Checker::Checker;

  /// The scope of the function's parameters is open.
  void checkBody(Stmt& body);

  /// `({ ... })`
  Expr* checkAsExpression(Expr* expr);

 private:
  struct Switch {
    Position position = 0;
    const Type* type = nullptr;  ///< Null if the controlling expression was wrong.
    /// By the last value of each, offset so that the order of the keys is that of the values.
    std::map<UnsignedBits, std::pair<UnsignedBits, const Stmt*>> ranges;
    const Stmt* fallback = nullptr;
    std::vector<Stmt*> cases;
  };

  void check(Stmt& stmt);
  void checkItems(Stmt& block);
  void checkIf(Stmt& stmt);
  void checkCondition(Expr*& expr);
  void checkDiscarded(Expr*& expr);
  void checkForDeclaration(Stmt& first);
  void checkLoop(Stmt& loop);
  void checkSwitch(Stmt& stmt);
  void checkCase(Stmt& stmt);
  UnsignedBits checkCaseValue(Expr*& value);
  void checkReturn(Stmt& stmt);

  unsigned loopDepth_ = 0;
  Switch* switch_ = nullptr;
};

}  // namespace frontend
