#include "frontend/sema/scopes.h"

#include "frontend/parse/keywords.h"
#include "frontend/sema/suggestions.h"

namespace frontend {

Scopes::Guard::Guard(Scopes& scopes) : scopes_(scopes) {
  scopes_.symbols.open();
  scopes_.tags.open();
}

Scopes::Guard::~Guard() {
  scopes_.symbols.close();
  scopes_.tags.close();
}

void Scopes::restore(const Contents& contents) {
  for (const auto& binding : contents.symbols) symbols.bind(binding.name, binding.value);
  for (const auto& binding : contents.tags) tags.bind(binding.name, binding.value);
}

Symbol* Scopes::newSymbol(Symbol::Kind kind, const Name* name, const Type* type, Position position) {
  std::vector<Symbol*>& all = context_.unit.symbols;
  auto id = static_cast<uint32_t>(all.size());
  return all.emplace_back(
      arena_.make(Symbol{.kind = kind, .name = name, .type = type, .position = position, .id = id}));
}

Symbol* Scopes::newTemporary(const Type* type, Position position) {
  Symbol* temporary = newSymbol(Symbol::Kind::Variable, nullptr, type, position);
  temporary->isTemporary = true;
  return temporary;
}

Symbol* Scopes::declareUnlinked(Symbol::Kind kind, const Name* name, const Type* type, Position position) {
  const Symbol* earlier = name ? symbols.findInCurrentScope(name) : nullptr;
  if (earlier && earlier->kind != Symbol::Kind::Invalid) {
    failWithEarlier(position, fmt::format("'{}' is already declared in this scope", name->text), *earlier);
  }
  Symbol* symbol = newSymbol(kind, name, type, position);
  if (name) symbols.bind(name, symbol);
  return symbol;
}

Symbol* Scopes::declareLinked(Symbol::Kind kind, const Name* name, const Type* type, Position position,
                              Storage storage) {
  Linkage linkage = storage == Storage::Static ? Linkage::Internal : Linkage::External;
  const Symbol* visible = symbols.find(name);
  if (storage == Storage::Extern && visible && visible->linkage != Linkage::None) linkage = visible->linkage;

  Symbol* symbol = linked.find(name);
  if (!symbol || !features_.prototypes || symbol->kind == Symbol::Kind::Invalid) {
    symbol = declareUnlinked(kind, name, type, position);
    symbol->linkage = linkage;
    symbol->isStatic = true;
    linked.bind(name, symbol);
    return symbol;
  }
  const Symbol* here = symbols.findInCurrentScope(name);
  if (here && here != symbol && here->kind != Symbol::Kind::Invalid) {
    failWithEarlier(position, fmt::format("'{}' is already declared in this scope", name->text), *here);
  }
  redeclare(*symbol, type, position, linkage);
  if (here != symbol) symbols.bind(name, symbol);
  return symbol;
}

void Scopes::redeclare(Symbol& symbol, const Type* type, Position position, Linkage linkage) {
  std::string_view name = symbol.name->text;
  const Type* composite = types_.composite(symbol.type, type);
  // A call only guessed at the type, and a guess that nothing has relied on may be put right.
  if (symbol.isImplicit && type->isFunction() && (type->element->isVoid() || symbol.library)) composite = type;
  if (!composite) {
    failWithEarlier(position,
                    fmt::format("'{}' has type '{}' here, but '{}' before", name, spell(type), spell(symbol.type)),
                    symbol);
  }
  if (linkage != symbol.linkage) {
    failWithEarlier(position, fmt::format("'{}' is static in one declaration and not in another", name), symbol);
  }
  symbol.type = composite;
  symbol.isImplicit = false;
}

void Scopes::declareInvalid(const Name* name, Position position) {
  if (!symbols.findInCurrentScope(name)) symbols.bind(name, newSymbol(Symbol::Kind::Invalid, name, nullptr, position));
}

std::string Scopes::describeUndeclared(const Expr& use, bool isCalled) const {
  std::string_view name = use.name->text;
  std::string_view header = features_.directives ? headerThatDeclares(name) : "";
  if (!header.empty()) return fmt::format("'{}' is not declared; add #include <{}>", name, header);
  NearestName nearest(name);
  for (const auto& binding : symbols.bindings()) {
    Symbol::Kind kind = binding.value->kind;
    bool isFunction = kind == Symbol::Kind::Function || kind == Symbol::Kind::Builtin;
    if (kind != Symbol::Kind::Invalid && isFunction == isCalled) nearest.consider(binding.name->text);
  }
  return fmt::format("'{}' is not declared{}", name, nearest.suggestion());
}

void Scopes::failUndeclared(const Expr& use, bool isCalled) {
  std::string_view name = use.name->text;
  declareInvalid(use.name, use.position);
  if (Feature feature = featureOfKeyword(name); feature && !features_.cKeywords) {
    failNotSysY(use.position, feature, fmt::format("'{}'", name));
  }
  if (features_.sysyLibrary && isCalled && headerThatDeclares(name) == "stdio.h") {
    failNotSysY(use.position, name == "printf" || name == "getchar" ? &Features::characters : &Features::directives,
                fmt::format("'{}'", name), "use getint, getch, putint, putch or putf");
  }
  fail(use.position, "{}", describeUndeclared(use, isCalled));
}

}  // namespace frontend
