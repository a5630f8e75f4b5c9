// What can be checked only once the whole file has been seen.

#include "frontend/sema/checker.h"

namespace frontend {

void Checker::finishUnit() {
  for (Symbol* symbol : unit_.symbols) {
    bool isVariable = symbol->kind == Symbol::Kind::Variable;
    if (isVariable && symbol->isStatic && symbol->isDefined) attempt([&] { completeTentative(*symbol); });
  }
  if (!isSysY_ && !reporter_.hasFailed()) {
    for (const Symbol* symbol : unit_.symbols) attempt([&] { checkDefinition(*symbol); });
  }
  if (isSysY_) {
    const Symbol* main = symbols_.find(unit_.names.intern("main"));
    if (!main || (main->kind != Symbol::Kind::Function && main->kind != Symbol::Kind::Invalid)) {
      reporter_.error(reporter_.end(), "the program has no 'int main()'");
    }
  } else if (unit_.declarations.empty()) {
    reporter_.error(reporter_.end(), "a C file must declare something");
  }
  if (!options_.allWarnings || reporter_.hasFailed()) return;
  for (const Symbol* symbol : unit_.symbols) warnIfUnused(*symbol);
}

/// The rules of C that depend on all the declarations of a name together.
void Checker::checkDefinition(const Symbol& symbol) {
  if (symbol.linkage == Linkage::Internal && !symbol.isDefined && symbol.isNeeded) {
    fail(symbol.position, "static '{}' is used but never defined", symbol.name->text);
  }
  if (symbol.linkage != Linkage::External) return;
  if (symbol.isInlineOnly && symbol.privateUse != 0) {
    fail(symbol.privateUse, "each file has its own copy of this, so '{}' must be 'static inline'", symbol.name->text);
  }
  checkLibraryName(symbol);
}

void Checker::completeTentative(Symbol& variable) {
  if (variable.type->isArray() && !variable.type->isComplete() && variable.linkage == Linkage::External) {
    if (variable.hasInitializer) return;
    reporter_.warning(variable.position, "this array never gets a size, so it has one element");
    variable.type = types_.arrayOf(variable.type->element, 1);
  }
  if (!variable.type->isComplete() && !variable.hasInitializer) {
    fail(variable.position, "the size of '{}' is never known", variable.name->text);
  }
  countStorage(variable);
}

void Checker::warnIfUnused(const Symbol& symbol) {
  if (symbol.isUsed || !symbol.isDefined || symbol.isParameter || !symbol.name || symbol.hasInlineHint) return;
  bool othersMayUse = isSysY_ ? symbol.name->text == "main" : symbol.linkage == Linkage::External;
  bool isFromHeader = map_.locate(symbol.position).file != 0;
  if (othersMayUse || isFromHeader) return;
  reporter_.warning(symbol.position, fmt::format("'{}' is never used", symbol.name->text));
}

}  // namespace frontend
