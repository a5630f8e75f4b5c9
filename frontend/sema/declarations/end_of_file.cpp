#include "frontend/sema/declarations/end_of_file.h"

#include "frontend/sema/declarations/declarations.h"
#include "frontend/sema/scopes.h"

namespace frontend {
namespace {

bool isAlias(const Symbol& symbol) {
  return !symbol.attributes.alias.empty() && !symbol.has(Trait::WeakReference) && symbol.linkage != Linkage::None;
}

bool isLikeMemset(const Type* type) {
  const std::vector<const Type*>& parameters = type->parameters;
  return type->isFunction() && (!type->hasPrototype || (parameters.size() == 3 && parameters[0]->isPointer() &&
                                                        parameters[2]->size() == sizeof(uint64_t)));
}

}  // namespace

void EndOfFileChecker::check() {
  TranslationUnit& unit = context_.unit;
  for (Symbol* symbol : unit.symbols) {
    bool isVariable = symbol->kind == Symbol::Kind::Variable;
    if (isVariable && symbol->isStatic && symbol->isDefined) attempt([&] { completeTentative(*symbol); });
  }
  if (features_.prototypes && !reporter_.hasFailed()) {
    declareWeakAliases();
    findDefinitions();
    for (Symbol* symbol : unit.symbols) {
      attempt([&] { isAlias(*symbol) ? resolveAlias(*symbol) : checkDefinition(*symbol); });
    }
  }
  if (features_.wholeProgram) {
    const Symbol* main = scopes().symbols.find(unit.names.intern("main"));
    if (!main || (main->kind != Symbol::Kind::Function && main->kind != Symbol::Kind::Invalid)) {
      reporter_.error(reporter_.end(), "the program has no 'int main()'");
    }
  } else if (unit.declarations.empty()) {
    extension(reporter_.end(), "a file that declares nothing");
  }
  if (reporter_.hasFailed()) return;
  for (const Symbol* symbol : unit.symbols) warnIfUnused(*symbol);
}

void EndOfFileChecker::completeTentative(Symbol& variable) {
  if (variable.type->isArray() && !variable.type->isComplete() && !variable.hasInitializer) {
    warn(variable.linkage == Linkage::External ? Warning::TentativeDefinitionArray : Warning::Constraint,
         variable.position, "this array never gets a size, so it has one element");
    variable.type = types_.arrayOf(variable.type->element, 1);
  }
  if (!variable.type->isComplete() && !variable.hasInitializer) {
    fail(variable.position, "the size of '{}' is never known", variable.name->text);
  }
  declarations().countStorage(variable);
}

/// `#pragma weak name = target` needs no declaration of the name.
void EndOfFileChecker::declareWeakAliases() {
  for (const auto& [spelling, target] : context_.unit.pragmas.weakNames) {
    const Name* name = context_.unit.names.intern(spelling);
    const Symbol* original = target.name ? scopes().linked.find(target.name) : nullptr;
    if (!original || scopes().symbols.find(name) || scopes().linked.find(name)) continue;
    declarations().applyPragmas(
        *scopes().declareLinked(original->kind, name, original->type, target.position, Storage::Extern));
  }
}

void EndOfFileChecker::findDefinitions() {
  for (Symbol* symbol : context_.unit.symbols) {
    bool hasLinkName = symbol->linkage != Linkage::None || (symbol->isStatic && !symbol->assemblerName.empty());
    if (!hasLinkName || !(isAlias(*symbol) || (symbol->isDefined && !symbol->isInlineOnly))) continue;
    auto [entry, isNew] = definitions_.emplace(symbol->linkName(), symbol);
    if (isNew) continue;
    reporter_.error(symbol->position, fmt::format("'{}' is defined twice in the assembly", entry->first));
    reporter_.note(entry->second->position, "the first is here");
  }
}

void EndOfFileChecker::resolveAlias(Symbol& alias) {
  std::string_view name = alias.name->text;
  if (alias.isDefined) fail(alias.position, "'{}' is both an alias and a definition", name);
  Symbol* target = &alias;
  for (size_t steps = 0; isAlias(*target); ++steps) {
    auto found = definitions_.find(target->attributes.alias);
    if (found == definitions_.end() || steps > definitions_.size()) {
      fail(alias.position, "'{}' is an alias of '{}', which this file does not define", name, target->attributes.alias);
    }
    target = found->second;
    target->isUsed = true;
  }
  if (target->kind != alias.kind || target->isThreadLocal != alias.isThreadLocal) {
    fail(alias.position, "'{}' and '{}' are not the same kind of thing", name, target->name->text);
  }
  alias.aliasOf = target;
}

/// The rules of C that depend on all the declarations of a name together.
void EndOfFileChecker::checkDefinition(const Symbol& symbol) {
  if (symbol.linkage == Linkage::None) return;
  std::string_view name = symbol.name->text;
  if (symbol.linkage == Linkage::Internal && !symbol.isDefined && symbol.isNeeded &&
      !symbol.has(Trait::WeakReference)) {
    warn(Warning::Constraint, symbol.position, "static '{}' is used but never defined", name);
  }
  if (symbol.linkage != Linkage::External || !symbol.isDefined) return;
  if (symbol.isInlineOnly && symbol.privateUse != 0 && !symbol.has(Trait::GnuInline)) {
    warn(Warning::Constraint, symbol.privateUse, "each file has its own copy of this, so '{}' must be 'static inline'",
         name);
  }
  if ((name == "memset" || name == "memcpy") && !isLikeMemset(symbol.type) && !context_.options.wholeProgram) {
    warn(Warning::BuiltinDeclarationMismatch, symbol.position,
         "generated code calls the C library's '{}', but would get this; make it static", name);
  }
}

void EndOfFileChecker::warnIfUnused(const Symbol& symbol) {
  if (symbol.isUsed || !symbol.isDefined || symbol.isParameter || !symbol.name || symbol.hasInlineHint) return;
  const Attributes& given = symbol.attributes;
  if (given.has(Trait::Unused) || given.has(Trait::Used) || given.constructorPriority || given.destructorPriority) {
    return;
  }
  bool othersMayUse = features_.wholeProgram ? symbol.name->text == "main" : symbol.linkage == Linkage::External;
  Warning warning = symbol.body ? Warning::UnusedFunction : Warning::UnusedVariable;
  if (othersMayUse || !reporter_.isEnabled(warning, symbol.position)) return;
  bool isFromHeader = context_.map.locate(symbol.position).file != 0;
  if (!isFromHeader) warn(warning, symbol.position, "'{}' is never used", symbol.name->text);
}

}  // namespace frontend
