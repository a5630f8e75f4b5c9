#pragma once

#include "frontend/sema/types/declared_types.h"

namespace frontend {

/// Declarations and definitions of functions.
class FunctionChecker : public Checker {
 public:
  using Checker::Checker;

  /// `type` is the one that TypeChecker made last.
  void declare(const Declaration& declaration, Declarator& declarator, const Type* type, const Attributes& given);

 private:
  void checkMain(const Specifiers& specifiers, const Type* type, Position position);
  void noteInline(Symbol& function, const Declaration& declaration, bool isFirst);
  Prototype oldStyleParameters(const Declaration& declaration, std::span<const Mention> names);
  void matchParameters(const Symbol& function, std::span<Symbol* const> parameters, Position position);
  void define(Symbol& function, const Prototype& prototype, Position position, Stmt& body);
};

}  // namespace frontend
