// Declares typedefs, functions and variables, and works out their linkage.

#include "frontend/sema/checker.h"
#include "frontend/sema/flow_warnings.h"

namespace frontend {

void Checker::checkDeclaration(Declaration& declaration) {
  if (declaration.assertion) {
    attempt([&] { checkStaticAssertion(declaration); });
    return;
  }
  const Specifiers& specifiers = declaration.specifiers;
  const Type* base = nullptr;
  attempt([&] {
    const TagSpecifier* tag = specifiers.tag;
    bool isEmpty = declaration.declarators.empty();
    if (isEmpty && !(tag && (tag->name || tag->kind == TagKind::Enum))) {
      fail(specifiers.position, "this declares nothing; a name is missing");
    }
    base = specifiedType(specifiers, isEmpty);
  });
  for (Declarator& declarator : declaration.declarators) {
    if (base && attempt([&] { declare(declaration, declarator, base); })) continue;
    if (symbols_.findInCurrentScope(declarator.name)) continue;
    symbols_.bind(declarator.name, newSymbol(Symbol::Kind::Invalid, declarator.name, nullptr, declarator.position));
  }
}

void Checker::checkStaticAssertion(const Declaration& declaration) {
  if (integerConstant(*value(declaration.assertion), "a static assertion") != 0) return;
  fail(declaration.specifiers.position, "static assertion failed: {}", declaration.message);
}

void Checker::declare(const Declaration& declaration, Declarator& declarator, const Type* base) {
  const Specifiers& specifiers = declaration.specifiers;
  Position at = declarator.position;
  if (isSysY_) requireSysY(declaration, declarator);
  const Type* type = derivedType(base, declarator);
  bool isTypedef = specifiers.storage == Storage::Typedef;
  bool isFunction = type->isFunction() && !isTypedef;
  if (declaration.body && (!isFunction || declarator.derivations.empty())) {
    fail(declaration.body->position, "only a function, with its parameters in parentheses, can have a body");
  }
  if (!isFunction && (specifiers.isInline || specifiers.isNoReturn)) {
    fail(at, "only a function can be inline or _Noreturn");
  }
  if (!isFunction && !isTypedef) return declareVariable(specifiers, declarator, type);

  std::string_view what = isTypedef ? "a typedef" : "a function";
  if (declarator.initializer) fail(declarator.initializer->position, "{} cannot have an initialiser", what);
  if (!specifiers.alignments.empty()) fail(at, "{} cannot have _Alignas", what);
  declarator.symbol = isTypedef ? declareTypedef(declarator, type) : declareFunction(declaration, declarator, type);
  if (declaration.body) defineFunction(*declarator.symbol, declarator, *declaration.body);
}

Symbol* Checker::declareTypedef(const Declarator& declarator, const Type* type) {
  Symbol* earlier = symbols_.findInCurrentScope(declarator.name);
  if (earlier && earlier->kind == Symbol::Kind::Typedef && earlier->type == type) return earlier;
  return declareUnlinked(Symbol::Kind::Typedef, declarator.name, type, declarator.position);
}

Symbol* Checker::declareFunction(const Declaration& declaration, const Declarator& declarator, const Type* type) {
  const Specifiers& specifiers = declaration.specifiers;
  Position at = declarator.position;
  if (function_ && declaration.body) fail(at, "a function cannot be defined inside another; is a '}}' missing above?");
  if (specifiers.storage == Storage::Auto || specifiers.storage == Storage::Register) {
    fail(at, "a function cannot be 'auto' or 'register'");
  }
  if (function_ && specifiers.storage == Storage::Static) fail(at, "a function declared in a block cannot be 'static'");
  if (declarator.name->text == "main") checkMain(specifiers, type, at);

  bool isFirst = !linked_.find(declarator.name);
  Storage storage = specifiers.storage == Storage::Static ? Storage::Static : Storage::Extern;
  Symbol* function = declareLinked(Symbol::Kind::Function, declarator, type, storage);
  bool isInlineOnly = specifiers.isInline && specifiers.storage == Storage::None;
  if (!function_) function->isInlineOnly = isInlineOnly && (isFirst || function->isInlineOnly);
  function->hasInlineHint |= specifiers.isInline;
  function->isNoReturn |= specifiers.isNoReturn;
  return function;
}

void Checker::checkMain(const Specifiers& specifiers, const Type* type, Position position) {
  bool isValid = type->element == basic(TypeKind::Int) && specifiers.storage != Storage::Static &&
                 !specifiers.isInline && !specifiers.isNoReturn;
  const std::vector<const Type*>& parameters = type->parameters;
  if (!parameters.empty()) {
    // Linux also passes the environment, as a third parameter.
    isValid = isValid && !isSysY_ && parameters.size() >= 2 && parameters.size() <= 3 &&
              parameters[0] == basic(TypeKind::Int) && parameters[1]->isPointer() && parameters.back()->isPointer();
  }
  if (isValid) return;
  reporter_.error(position, isSysY_ ? "'main' must be written 'int main()'"
                                    : "'main' must be written 'int main(void)' or 'int main(int argc, char **argv)'");
}

void Checker::declareVariable(const Specifiers& specifiers, Declarator& declarator, const Type* type) {
  Storage storage = specifiers.storage;
  Position at = declarator.position;
  if (type->isVoid() && storage != Storage::Extern) fail(at, "a variable cannot have type 'void'");
  if (!function_ && (storage == Storage::Auto || storage == Storage::Register)) {
    fail(at, "only a local variable can be 'auto' or 'register'");
  }
  if (function_ && storage == Storage::Extern && declarator.initializer) {
    fail(at, "an 'extern' declaration in a block cannot have an initialiser");
  }
  if (storage == Storage::Register && !specifiers.alignments.empty()) {
    fail(at, "a register variable cannot have _Alignas");
  }
  if (storage == Storage::Static && !type->isConst()) notePrivateUse(at);

  Symbol* variable = nullptr;
  if (function_ && storage != Storage::Extern) {
    variable = declareUnlinked(Symbol::Kind::Variable, declarator.name, type, at);
    variable->isStatic = storage == Storage::Static || (isSysY_ && type->isConst());
    variable->isRegister = storage == Storage::Register;
  } else {
    variable = declareLinked(Symbol::Kind::Variable, declarator, type, storage);
  }
  declarator.symbol = variable;
  variable->alignment = std::max(variable->alignment, requestedAlignment(specifiers, type));
  if (storage != Storage::Extern || declarator.initializer) defineVariable(*variable, declarator);
}

void Checker::defineVariable(Symbol& variable, const Declarator& declarator) {
  Position at = declarator.position;
  const Type* type = variable.type;
  std::string_view name = variable.name->text;
  bool mayCompleteLater = declarator.initializer ? type->isArray() : variable.linkage != Linkage::None;
  if (!type->isComplete() && !mayCompleteLater) {
    fail(at, "'{}' has type '{}', whose size is not known", name, spell(type));
  }
  if (!variable.isStatic) requireStackAlignment(std::max(variable.alignment, type->alignment()), at);
  variable.isDefined = true;
  if (declarator.initializer) {
    if (variable.hasInitializer) failWithEarlier(at, fmt::format("'{}' is already defined", name), variable);
    if (!attempt([&] { initialize(variable, *declarator.initializer); })) {
      // Its value or its size is unknown, so uses could only draw more errors.
      if ((isSysY_ && type->isConst()) || !type->isComplete()) variable.kind = Symbol::Kind::Invalid;
      return;
    }
  }
  if (!variable.isStatic) countStorage(variable);
  if (isSysY_ && type->isConst() && type->isScalar()) {
    variable.kind = Symbol::Kind::Constant;
    variable.bits = variable.initial.front().bits;
  }
}

/// A null name declares nothing, but still gets a symbol.
Symbol* Checker::declareUnlinked(Symbol::Kind kind, const Name* name, const Type* type, Position position) {
  const Symbol* earlier = name ? symbols_.findInCurrentScope(name) : nullptr;
  if (earlier && earlier->kind != Symbol::Kind::Invalid) {
    failWithEarlier(position, fmt::format("'{}' is already declared in this scope", name->text), *earlier);
  }
  Symbol* symbol = newSymbol(kind, name, type, position);
  if (name) symbols_.bind(name, symbol);
  return symbol;
}

/// All declarations of a name with linkage share one symbol. SysY allows just one of them.
Symbol* Checker::declareLinked(Symbol::Kind kind, const Declarator& declarator, const Type* type, Storage storage) {
  const Name* name = declarator.name;
  Position at = declarator.position;
  Linkage linkage = storage == Storage::Static ? Linkage::Internal : Linkage::External;
  const Symbol* visible = symbols_.find(name);
  if (storage == Storage::Extern && visible && visible->linkage != Linkage::None) linkage = visible->linkage;

  Symbol* symbol = linked_.find(name);
  if (!symbol || isSysY_ || symbol->kind == Symbol::Kind::Invalid) {
    symbol = declareUnlinked(kind, name, type, at);
    symbol->linkage = linkage;
    symbol->isStatic = true;
    linked_.bind(name, symbol);
    return symbol;
  }
  const Symbol* here = symbols_.findInCurrentScope(name);
  if (here && here != symbol && here->kind != Symbol::Kind::Invalid) {
    failWithEarlier(at, fmt::format("'{}' is already declared in this scope", name->text), *here);
  }
  const Type* composite = types_.composite(symbol->type, type);
  if (!composite) {
    failWithEarlier(
        at, fmt::format("'{}' has type '{}' here, but '{}' before", name->text, spell(type), spell(symbol->type)),
        *symbol);
  }
  if (linkage != symbol->linkage) {
    failWithEarlier(at, fmt::format("'{}' is static in one declaration and not in another", name->text), *symbol);
  }
  if (symbol->body && symbol->parameters.size() != composite->parameters.size()) {
    failWithEarlier(at, fmt::format("'{}' was defined without parameters", name->text), *symbol);
  }
  symbol->type = composite;
  if (here != symbol) symbols_.bind(name, symbol);
  return symbol;
}

void Checker::defineFunction(Symbol& function, const Declarator& declarator, Stmt& body) {
  PrototypeScope prototype = std::move(lastPrototype_);
  Position at = declarator.position;
  std::string_view name = function.name->text;
  if (function.isDefined) failWithEarlier(at, fmt::format("'{}' is already defined", name), function);
  if (prototype.parameters.size() != function.type->parameters.size()) {
    failWithEarlier(at, fmt::format("'{}' was declared with parameters", name), function);
  }
  const Type* result = function.type->element;
  if (!result->isVoid() && !result->isComplete()) {
    fail(at, "'{}' returns '{}', which is not defined", name, spell(result));
  }
  for (const Symbol* parameter : prototype.parameters) {
    if (!parameter->name) fail(parameter->position, "this parameter needs a name");
    if (!parameter->type->isComplete()) fail(parameter->position, "'{}' is not defined", spell(parameter->type));
    requireStackAlignment(parameter->type->alignment(), parameter->position);
  }
  requireStackAlignment(result->alignment(), at);
  function.isDefined = true;
  function.position = at;
  function.body = &body;
  function.parameters = unit_.arena.copy(prototype.parameters);

  FunctionState state;
  state.symbol = &function;
  function_ = &state;
  Scope scope(*this);
  for (const auto& binding : prototype.symbols) symbols_.bind(binding.name, binding.value);
  for (const auto& binding : prototype.tags) tags_.bind(binding.name, binding.value);
  auto firstLocal = static_cast<uint32_t>(unit_.symbols.size());
  checkBody(body);
  function_ = nullptr;
  if (!reporter_.hasFailed()) warnAboutFlow(function, firstLocal, options_, reporter_);
}

}  // namespace frontend
