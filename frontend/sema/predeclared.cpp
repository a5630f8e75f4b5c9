#include "frontend/sema/predeclared.h"

#include "frontend/library/c_library.h"
#include "frontend/sema/declarations/declarations.h"
#include "frontend/sema/scopes.h"
#include "midend/ir/abi.h"

namespace frontend {
namespace {

/// Whether the two travel and mean alike, as a `FILE *` and a `void *` do.
bool isAlike(const Type* first, const Type* second) {
  if (first->isInteger() && second->isInteger()) return first->size() == second->size();
  return first->kind == second->kind && first->real()->kind == second->real()->kind;
}

}  // namespace

void Predeclared::declareAll() {
  if (features_.sysyLibrary) {
    declareSysYLibrary();
  } else {
    declareBuiltinTypes();
  }
}

void Predeclared::declareSysYLibrary() {
  NameTable& names = context_.unit.names;
  const Type* none = basic(TypeKind::Void);
  const Type* integer = basic(TypeKind::Int);
  const Type* real = basic(TypeKind::Float);
  auto input = [&](const Type* element) { return types_.pointerTo(types_.qualified(element, constQualifier)); };
  auto add = [&](std::string_view spelling, const Type* type, Symbol::Kind kind = Symbol::Kind::Function) {
    Symbol* function = scopes().declareLinked(kind, names.intern(spelling), type, 0, Storage::None);
    function->isLibrary = true;
    return function;
  };
  add("getint", types_.function(integer, {}));
  add("getch", types_.function(integer, {}));
  add("getfloat", types_.function(real, {}));
  add("getarray", types_.function(integer, {types_.pointerTo(integer)}))->writesArrays = true;
  add("getfarray", types_.function(integer, {types_.pointerTo(real)}))->writesArrays = true;
  add("putint", types_.function(none, {integer}));
  add("putch", types_.function(none, {integer}));
  add("putfloat", types_.function(none, {real}));
  add("putarray", types_.function(none, {integer, input(integer)}));
  add("putfarray", types_.function(none, {integer, input(real)}));
  add("putf", types_.function(none, {input(basic(TypeKind::Char))}, true))->attributes.format = {FormatUse::Kind::Print,
                                                                                                 1, 2};
  if (features_.characters) {
    Symbol* print = add("printf", types_.function(none, {input(basic(TypeKind::Char))}, true));
    print->attributes.format = {FormatUse::Kind::Print, 1, 2};
    print->assemblerName = "putf";
    add("getchar", types_.function(integer, {}))->assemblerName = "getch";
  }
  // The timers are linked under other names, and are told the line of the call.
  const Type* timer = types_.function(none, {integer});
  add("starttime", timer, Symbol::Kind::Builtin)->name = names.intern("_sysy_starttime");
  add("stoptime", timer, Symbol::Kind::Builtin)->name = names.intern("_sysy_stoptime");
}

void Predeclared::declareBuiltinTypes() {
  NameTable& names = context_.unit.names;
  ir::VaListLayout layout = context_.abi.vaList();
  const Type* word = basic(TypeKind::Long);
  const Type* state = types_.newRecord(names.intern("__va_list"), false);
  Record& record = *state->record;
  record.alignment = word->alignment();
  record.members.push_back({names.intern("__words"), types_.arrayOf(word, layout.size / 8), 0, record.alignment});
  record.size = layout.size;
  record.isComplete = true;
  vaList_ = layout.isArray ? types_.arrayOf(state, 1) : state;

  std::array meanings = {vaList_, basic(TypeKind::Int128), basic(TypeKind::UnsignedInt128)};
  for (size_t index = 0; index < builtinTypedefNames.size(); ++index) {
    const Name* name = names.intern(builtinTypedefNames[index]);
    scopes().declareUnlinked(Symbol::Kind::Typedef, name, meanings[index], 0)->isLibrary = true;
  }
}

const LibraryFunction* Predeclared::findAllowed(std::string_view name) const {
  const Options& options = context_.options;
  if (features_.sysyLibrary || options.noBuiltin || std::ranges::count(options.noBuiltinNames, name) > 0) {
    return nullptr;
  }
  return findLibraryFunction(name);
}

const Type* Predeclared::typeOf(const LibraryFunction& function) {
  return function.type(types_, vaList_->isArray() ? types_.pointerTo(vaList_->element) : vaList_);
}

const LibraryFunction* Predeclared::recognise(const Name* name, const Type* type) {
  const LibraryFunction* function = findAllowed(name->text);
  if (!function) return nullptr;
  const Type* known = typeOf(*function);
  if (!isAlike(known->element, type->element)) return nullptr;
  if (!type->hasPrototype) return function->behaviour == LibraryFunction::Behaviour::Computes ? nullptr : function;
  bool areAlike =
      known->isVariadic == type->isVariadic && std::ranges::equal(known->parameters, type->parameters, isAlike);
  return areAlike ? function : nullptr;
}

Symbol* Predeclared::libraryBuiltin(const Name* name) {
  constexpr std::string_view prefix = "__builtin_";
  if (features_.sysyLibrary || !name->text.starts_with(prefix)) return nullptr;
  const LibraryFunction* function = findLibraryFunction(name->text.substr(prefix.size()));
  if (!function) return nullptr;
  Symbol*& symbol = libraryBuiltins_[name];
  if (symbol) return symbol;
  symbol = scopes().newSymbol(Symbol::Kind::Function, name, typeOf(*function), 0);
  symbol->linkage = Linkage::External;
  symbol->isStatic = symbol->isLibrary = true;
  symbol->library = function;
  // A header may have bound the function to another name.
  const Symbol* declared = scopes().linked.find(context_.unit.names.intern(function->name));
  symbol->assemblerName = declared && declared->linkage == Linkage::External ? declared->linkName() : function->name;
  return symbol;
}

Symbol* Predeclared::declareImplicitly(const Expr& use) {
  Symbol* function = scopes().linked.find(use.name);
  if (use.name->text.starts_with("__builtin_")) fail(use.position, "the builtin '{}' is not supported", use.name->text);
  if (function && function->kind != Symbol::Kind::Function) scopes().failUndeclared(use, true);
  if ((!function || !function->isImplicit) && reporter_.isEnabled(Warning::ImplicitFunctionDeclaration, use.position)) {
    warn(Warning::ImplicitFunctionDeclaration, use.position, "{}", scopes().describeUndeclared(use, true));
  }
  if (function) return function;
  const LibraryFunction* known = findAllowed(use.name->text);
  const Type* type = known ? typeOf(*known) : types_.function(basic(TypeKind::Int), {}, false, false);
  function = scopes().declareLinked(Symbol::Kind::Function, use.name, type, use.position, Storage::Extern);
  declarations().applyPragmas(*function);
  function->isImplicit = true;
  function->library = known;
  return function;
}

}  // namespace frontend
