#include "frontend/sema/declarations/declarations.h"

#include "frontend/ast/limits.h"
#include "frontend/sema/declarations/attributes.h"
#include "frontend/sema/declarations/functions.h"
#include "frontend/sema/declarations/initializers.h"
#include "frontend/sema/expressions/conversions.h"
#include "frontend/sema/expressions/expressions.h"
#include "frontend/sema/statements/jumps.h"
#include "frontend/sema/sysy_subset.h"
#include "frontend/sema/types/declared_types.h"

namespace frontend {

void DeclarationChecker::check(Declaration& declaration) {
  if (declaration.isAssembly) return;
  if (declaration.assertion) {
    attempt([&] { checkStaticAssertion(declaration); });
    return;
  }
  const Specifiers& specifiers = declaration.specifiers;
  bool isDeduced = specifiers.form == Specifiers::Form::Deduced && declaration.declarators.size() == 1;
  size_t mark = declaredTypes().sizeMark();
  const Type* base = nullptr;
  Attributes shared;
  bool hasBase = attempt([&] {
    if (declaration.declarators.empty()) checkEmpty(specifiers);
    if (!isDeduced) base = declaredTypes().specifiedType(specifiers, declaration.declarators.empty());
    shared = attributes().read(specifiers.attributes);
  });
  for (Declarator& declarator : declaration.declarators) {
    if (!hasBase || !attempt([&] { declare(declaration, declarator, base, shared); })) {
      scopes().declareInvalid(declarator.name, declarator.position);
    }
    declarator.sizes = declaredTypes().takeSizes(mark);
  }
}

void DeclarationChecker::checkEmpty(const Specifiers& specifiers) {
  const TagSpecifier* tag = specifiers.tag;
  constexpr std::string_view message = "this declares nothing; a name is missing";
  if (!features_.prototypes) fail(specifiers.position, message);
  if (!tag || (!tag->name && tag->kind != TagKind::Enum)) warn(Warning::Constraint, specifiers.position, message);
}

void DeclarationChecker::checkStaticAssertion(const Declaration& declaration) {
  if (conversions().integerConstant(*expressions().value(declaration.assertion), "a static assertion") != 0) return;
  fail(declaration.specifiers.position, "static assertion failed{}{}", declaration.text.empty() ? "" : ": ",
       declaration.text);
}

/// `base` is null if the type is to be deduced.
void DeclarationChecker::declare(const Declaration& declaration, Declarator& declarator, const Type* base,
                                 const Attributes& shared) {
  const Specifiers& specifiers = declaration.specifiers;
  Position at = declarator.position;
  SubsetChecker(context_).check(declaration, declarator);
  Attributes given = attributes().read(declarator.attributes, shared);
  if (!base) return declareDeduced(declaration, declarator, given);
  const Type* type = attributes().withMode(declaredTypes().derivedType(base, declarator), given, at);
  bool isTypedef = specifiers.storage == Storage::Typedef;
  bool isFunction = type->isFunction() && !isTypedef;
  if (declaration.body && (!isFunction || declarator.derivations.empty())) {
    fail(declaration.body->position, "only a function, with its parameters in parentheses, can have a body");
  }
  if (!isFunction && (specifiers.isInline || specifiers.isNoReturn)) {
    warn(Warning::Constraint, at, "only a function can be inline or _Noreturn");
  }
  if (!isFunction && !isTypedef) {
    Symbol& variable = declareVariable(specifiers, declarator, type, given);
    bool isDefinition = specifiers.storage != Storage::Extern || declarator.initializer;
    if (isDefinition && variable.attributes.alias.empty()) defineVariable(variable, declarator);
    return;
  }

  std::string_view what = isTypedef ? "a typedef" : "a function";
  if (declarator.initializer) fail(declarator.initializer->position, "{} cannot have an initialiser", what);
  if (!specifiers.alignments.empty()) fail(at, "{} cannot have _Alignas", what);
  if (specifiers.isThreadLocal) fail(at, "{} cannot be thread-local", what);
  if (isTypedef) {
    declarator.symbol = declareTypedef(declarator, type, given);
  } else {
    FunctionChecker(context_).declare(declaration, declarator, type, given);
  }
}

void DeclarationChecker::declareDeduced(const Declaration& declaration, Declarator& declarator,
                                        const Attributes& given) {
  const Specifiers& specifiers = declaration.specifiers;
  Initializer* initializer = declarator.initializer;
  if (!initializer || !initializer->value || !declarator.derivations.empty() ||
      specifiers.storage == Storage::Typedef) {
    fail(declarator.position, "'__auto_type' needs one plain variable with an initial value");
  }
  initializer->value = expressions().value(initializer->value);
  initializer->isChecked = true;
  const Type* type =
      declaredTypes().qualify(initializer->value->type->unqualified, specifiers.qualifiers, specifiers.position);
  defineVariable(declareVariable(specifiers, declarator, type, given), declarator);
}

Symbol* DeclarationChecker::declareTypedef(const Declarator& declarator, const Type* type, const Attributes& given) {
  if (given.has(Trait::Transparent) && type->isRecord()) type->record->isTransparent = type->record->isUnion;
  type = types_.aligned(type, given.alignment);
  Symbol* earlier = scopes().symbols.findInCurrentScope(declarator.name);
  bool isRepeated = earlier && earlier->kind == Symbol::Kind::Typedef && !type->isVariablyModified &&
                    earlier->type->unqualified == type->unqualified && earlier->type->qualifiers == type->qualifiers;
  if (isRepeated) return earlier;
  Symbol* symbol = scopes().declareUnlinked(Symbol::Kind::Typedef, declarator.name, type, declarator.position);
  symbol->attributes = given;
  if (type->isVariablyModified && context_.jumps) jumps().noteDeclared(*symbol);
  return symbol;
}

void DeclarationChecker::checkStorage(const Specifiers& specifiers, const Declarator& declarator, const Type* type) {
  Storage storage = specifiers.storage;
  Position at = declarator.position;
  bool isLocal = context_.function != nullptr;
  bool isAutomatic = isLocal && storage != Storage::Static && storage != Storage::Extern;
  if (type->isVoid() && storage != Storage::Extern) fail(at, "a variable cannot have type 'void'");
  if (!isLocal && storage == Storage::Register && !declarator.assemblerName.empty()) {
    fail(at, "a global register variable is not supported");
  }
  if (!isLocal && (storage == Storage::Auto || storage == Storage::Register)) {
    fail(at, "only a local variable can be 'auto' or 'register'");
  }
  if (isLocal && storage == Storage::Extern && declarator.initializer) {
    fail(at, "an 'extern' declaration in a block cannot have an initialiser");
  }
  if (storage == Storage::Register && !specifiers.alignments.empty()) {
    fail(at, "a register variable cannot have _Alignas");
  }
  if (isAutomatic && specifiers.isThreadLocal) fail(at, "a thread-local variable in a block must be 'static'");
  if (!isAutomatic && (type->sizeVariable || (type->isVariablyModified && storage == Storage::Extern))) {
    fail(at, "the size of a static or extern array must be a constant");
  }
  if (type->innermost() != type && type->element->sizeVariable && !type->isComplete()) {
    fail(at, "an array of variable-length arrays needs a size");
  }
  if (type->sizeVariable && declarator.initializer) fail(at, "a variable-length array cannot have an initialiser");
}

Symbol& DeclarationChecker::declareVariable(const Specifiers& specifiers, Declarator& declarator, const Type* type,
                                            const Attributes& given) {
  checkStorage(specifiers, declarator, type);
  Storage storage = specifiers.storage;
  Position at = declarator.position;
  if (storage == Storage::Static && !type->isConst()) notePrivateUse(at);

  Symbol* variable = nullptr;
  if (context_.function && storage != Storage::Extern) {
    variable = scopes().declareUnlinked(Symbol::Kind::Variable, declarator.name, type, at);
    variable->isStatic = storage == Storage::Static || (features_.constIsConstant && type->isConst());
    variable->isRegister = storage == Storage::Register;
    if (!variable->isStatic || type->isVariablyModified) jumps().noteDeclared(*variable);
  } else {
    variable = scopes().declareLinked(Symbol::Kind::Variable, declarator.name, type, at, storage);
    if (variable->position != at && variable->isThreadLocal != specifiers.isThreadLocal) {
      failWithEarlier(at,
                      fmt::format("'{}' is thread-local in one declaration and not in another", declarator.name->text),
                      *variable);
    }
  }
  declarator.symbol = variable;
  variable->isThreadLocal = specifiers.isThreadLocal;
  describe(*variable, declarator, given);
  uint32_t& alignment = variable->attributes.alignment;
  alignment = std::max(alignment, declaredTypes().requestedAlignment(specifiers, type));
  return *variable;
}

void DeclarationChecker::describe(Symbol& symbol, const Declarator& declarator, const Attributes& given) {
  Position at = declarator.position;
  AttributeChecker::merge(symbol.attributes, given);
  if (symbol.linkage == Linkage::External) applyPragmas(symbol);
  std::string_view name = symbol.has(Trait::WeakReference) ? symbol.attributes.alias : declarator.assemblerName;
  if (!name.empty()) {
    if (!isAssemblerWord(name)) fail(at, "this cannot be a name in assembly");
    symbol.assemblerName = name;
  }
  if (symbol.linkage != Linkage::External && symbol.has(Trait::Weak) && !symbol.has(Trait::WeakReference)) {
    fail(at, "only what other files can see may be weak");
  }
  if (!symbol.isStatic && (!symbol.attributes.section.empty() || !symbol.attributes.alias.empty())) {
    fail(at, "a local variable cannot have a section or be an alias");
  }
}

void DeclarationChecker::applyPragmas(Symbol& symbol) {
  const Pragmas& pragmas = context_.unit.pragmas;
  std::string_view name = symbol.name->text;
  if (!symbol.attributes.visibility) symbol.attributes.visibility = pragmas.visibility.at(symbol.position);
  if (auto renamed = pragmas.externalNames.find(name); renamed != pragmas.externalNames.end()) {
    symbol.assemblerName = renamed->second;
  }
  auto weak = pragmas.weakNames.find(name);
  if (weak == pragmas.weakNames.end()) return;
  symbol.attributes.add(Trait::Weak);
  if (weak->second.name) symbol.attributes.alias = weak->second.name->text;
}

void DeclarationChecker::defineVariable(Symbol& variable, const Declarator& declarator) {
  Position at = declarator.position;
  const Type* type = variable.type;
  std::string_view name = variable.name->text;
  bool isConstant = features_.constIsConstant && type->isConst();
  bool mayCompleteLater = declarator.initializer ? type->isArray() : variable.linkage != Linkage::None;
  if (!type->isComplete() && !mayCompleteLater) {
    fail(at, "'{}' has type '{}', whose size is not known", name, spell(type));
  }
  variable.isDefined = true;
  if (declarator.initializer) {
    if (variable.hasInitializer) failWithEarlier(at, fmt::format("'{}' is already defined", name), variable);
    if (!attempt([&] { initialize(context_, variable, *declarator.initializer); })) {
      // Its value or its size is unknown, so uses could only draw more errors.
      if (isConstant || !type->isComplete()) variable.kind = Symbol::Kind::Invalid;
      return;
    }
  }
  if (!variable.isStatic) countStorage(variable);
  if (!variable.isStatic && variable.attributes.cleanup) addCleanup(variable);
  if (isConstant && type->isScalar()) {
    variable.kind = Symbol::Kind::Constant;
    variable.bits = variable.initial.front().bits;
  }
}

/// Checks the call `cleanup(&variable)`.
void DeclarationChecker::addCleanup(Symbol& variable) {
  Position at = variable.position;
  auto named = [&](const Name* name) {
    return arena_.make(Expr{.kind = ExprKind::Name, .position = at, .name = name});
  };
  const Symbol* function = scopes().symbols.find(variable.attributes.cleanup);
  if (!function || function->kind != Symbol::Kind::Function) fail(at, "the attribute 'cleanup' must name a function");
  Expr* address = arena_.make(Expr{.kind = ExprKind::AddressOf, .position = at, .left = named(variable.name)});
  variable.cleanup = expressions().check(arena_.make(Expr{
      .kind = ExprKind::Call, .position = at, .left = named(function->name), .arguments = {arena_.make(address), 1}}));
}

void DeclarationChecker::countStorage(const Symbol& variable) {
  uint64_t& total = variable.isStatic ? context_.unit.staticBytes : localBytes_;
  bool wasWithinLimit = total <= limits::objectBytes;
  total += variable.storageSize() + std::max(variable.attributes.alignment, variable.type->alignment()) - 1;
  if (!wasWithinLimit || total <= limits::objectBytes) return;
  std::string_view what = variable.isStatic ? "the global variables together" : "this function's variables together";
  if (variable.type->size() > limits::objectBytes) what = "this array";
  reporter_.error(variable.position,
                  fmt::format("{} would take more than {} bytes, just under 2 GiB", what, limits::objectBytes));
}

void DeclarationChecker::notePrivateUse(Position position) {
  if (context_.function && context_.function->privateUse == 0) context_.function->privateUse = position;
}

}  // namespace frontend
