#pragma once

#include "frontend/sema/checker.h"

namespace frontend {

/// What can be checked only once the whole file has been seen.
class EndOfFileChecker : public Checker {
 public:
  using Checker::Checker;

  void check();

 private:
  void completeTentative(Symbol& variable);
  void declareWeakAliases();
  void findDefinitions();
  void resolveAlias(Symbol& alias);
  void checkDefinition(const Symbol& symbol);
  void warnIfUnused(const Symbol& symbol);

  std::map<std::string_view, Symbol*> definitions_;  ///< Aliases too, by their names in assembly.
};

}  // namespace frontend
