#pragma once

#include "frontend/sema/checker.h"

namespace frontend {

/// Declares typedefs and variables, hands functions to FunctionChecker, and keeps count of the storage they take.
class DeclarationChecker : public Checker {
 public:
  using Checker::Checker;

  void check(Declaration& declaration);
  void checkStaticAssertion(const Declaration& declaration);

  /// Gives a symbol what its declaration says besides its type.
  void describe(Symbol& symbol, const Declarator& declarator, const Attributes& given);
  void applyPragmas(Symbol& symbol);

  void beginFunction() { localBytes_ = 0; }
  void countStorage(const Symbol& variable);
  /// An inline definition may not use what only this file has.
  void notePrivateUse(Position position);

 private:
  void checkEmpty(const Specifiers& specifiers);
  void declare(const Declaration& declaration, Declarator& declarator, const Type* base, const Attributes& shared);
  void declareDeduced(const Declaration& declaration, Declarator& declarator, const Attributes& given);
  Symbol* declareTypedef(const Declarator& declarator, const Type* type, const Attributes& given);
  void checkStorage(const Specifiers& specifiers, const Declarator& declarator, const Type* type);
  Symbol& declareVariable(const Specifiers& specifiers, Declarator& declarator, const Type* type,
                          const Attributes& given);
  void defineVariable(Symbol& variable, const Declarator& declarator);
  void addCleanup(Symbol& variable);

  uint64_t localBytes_ = 0;
};

}  // namespace frontend
