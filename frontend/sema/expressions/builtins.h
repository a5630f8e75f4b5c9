#pragma once

#include "frontend/sema/checker.h"

namespace frontend {

/// gcc's `__builtin_` functions, other than those of the C library. Each call becomes a constant, some of C's own
/// operators, or a Builtin node.
class BuiltinChecker : public Checker {
 public:
  using Checker::Checker;

  static bool isKnown(std::string_view name);

  Expr* check(Expr* call);
  Expr* checkVaArg(Expr* expr);

 private:
  struct Row;
  struct Match;
  static Match find(std::string_view name);

  Expr* argument(size_t index, const Type* type);
  Expr* floatingArgument(size_t index);
  Bits constantArgument(size_t index);
  Expr* node(Builtin which, const Type* type, const std::vector<Expr*>& arguments);

  // builtins.cpp
  Expr* plain();
  Expr* countBits();
  Expr* swapBytes();
  Expr* expect();
  Expr* prefetch();
  Expr* stackAddress();
  Expr* firstArgument();
  Expr* isConstant();
  Expr* chooseExpression();
  Expr* classifyType();
  Expr* objectSize();
  Expr* overflow();
  Expr* typedOverflow();
  Expr* vaStart();
  Expr* vaCopy();
  Expr* vaEnd();
  Expr* vaListPointer(Expr* list);

  // floating_builtins.cpp
  Expr* infinity();
  Expr* notANumber();
  Expr* makeComplex();
  Expr* signBit();
  Expr* classifyNumber();
  Expr* compareQuietly();
  Expr* signBitOf(Expr* number);
  Expr* magnitudeOf(Expr* number);

  Expr* call_ = nullptr;
  std::string_view name_;  ///< Without `__builtin_` and without the suffix that chose `type_`.
  const Type* type_ = nullptr;
  Builtin builtin_ = Builtin::None;
  Operator op_ = Operator::None;
};

}  // namespace frontend
