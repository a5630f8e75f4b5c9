#pragma once

#include "frontend/sema/checker.h"

namespace frontend {

/// SysY lets a const array be an argument, although no parameter can be const. Finds the calls where the function may
/// write such an array, directly or through others. Each draws a warning, and is given a copy, so that the constant
/// stays one at every level of optimisation.
class ConstantArguments : public Checker {
 public:
  using Checker::Checker;

  void noteWrite(const Expr& target);
  void noteArgument(Expr& argument, const Symbol& callee, size_t index);

  /// Once every function has been checked.
  void finish();

 private:
  struct Passing {
    Expr* argument;
    const Symbol* callee;
  };

  void markWritten(Symbol& parameter, Position position);
  void passToWriter(const Passing& passing, Position write);

  std::multimap<uint32_t, Passing> passings_;                ///< By the id of the parameter.
  std::vector<std::pair<const Symbol*, Position>> written_;  ///< Parameters, each with a place that writes through it.
};

}  // namespace frontend
