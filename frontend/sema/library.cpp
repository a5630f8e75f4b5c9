// The names that a program may use without declaring them: SysY's library, and what C's headers build on.

#include <algorithm>
#include <array>

#include "frontend/sema/checker.h"
#include "midend/ir/abi.h"

namespace frontend {
namespace {

/// Control comes back from these a second time, along an edge that the IR does not have.
constexpr auto returnTwice = std::to_array<std::string_view>(
    {"setjmp", "_setjmp", "sigsetjmp", "__sigsetjmp", "vfork", "getcontext", "swapcontext"});

bool isLikeMemset(const Type* type) {
  const std::vector<const Type*>& parameters = type->parameters;
  return parameters.size() == 3 && parameters[0]->isPointer() && parameters[2]->size() == sizeof(uint64_t);
}

}  // namespace

void Checker::declareSysYLibrary() {
  const Type* none = basic(TypeKind::Void);
  const Type* integer = basic(TypeKind::Int);
  const Type* real = basic(TypeKind::Float);
  auto input = [&](const Type* element) { return types_.pointerTo(types_.qualified(element, constQualifier)); };
  auto add = [&](std::string_view spelling, const Type* type, Symbol::Kind kind = Symbol::Kind::Function) {
    Symbol* function = newSymbol(kind, unit_.names.intern(spelling), type, 0);
    function->isLibrary = function->isStatic = true;
    function->linkage = Linkage::External;
    symbols_.bind(function->name, function);
    linked_.bind(function->name, function);
    return function;
  };
  add("getint", types_.function(integer, {}));
  add("getch", types_.function(integer, {}));
  add("getfloat", types_.function(real, {}));
  add("getarray", types_.function(integer, {types_.pointerTo(integer)}));
  add("getfarray", types_.function(integer, {types_.pointerTo(real)}));
  add("putint", types_.function(none, {integer}));
  add("putch", types_.function(none, {integer}));
  add("putfloat", types_.function(none, {real}));
  add("putarray", types_.function(none, {integer, input(integer)}));
  add("putfarray", types_.function(none, {integer, input(real)}));
  add("putf", types_.function(none, {input(basic(TypeKind::Char))}, true));
  // The timers are linked under other names, and are told the line of the call.
  const Type* timer = types_.function(none, {integer});
  add("starttime", timer, Symbol::Kind::Builtin)->name = unit_.names.intern("_sysy_starttime");
  add("stoptime", timer, Symbol::Kind::Builtin)->name = unit_.names.intern("_sysy_stoptime");
}

void Checker::declareBuiltins(const ir::Abi& abi) {
  auto add = [&](Symbol::Kind kind, std::string_view spelling, const Type* type) {
    Symbol* symbol = declareUnlinked(kind, unit_.names.intern(spelling), type, 0);
    symbol->isLibrary = true;
    return symbol;
  };
  ir::VaListLayout layout = abi.vaList();
  const Type* state = types_.newRecord(unit_.names.intern("__va_list"), false);
  const Type* words = types_.arrayOf(basic(TypeKind::Long), layout.size / 8);
  addMember(*state->record, {unit_.names.intern("__words"), words}, 0, 1);
  state->record->isComplete = true;
  vaList_ = layout.isArray ? types_.arrayOf(state, 1) : state;
  add(Symbol::Kind::Typedef, "__builtin_va_list", vaList_);
  for (std::string_view name : {"__builtin_va_start", "__builtin_va_copy", "__builtin_va_end"}) {
    add(Symbol::Kind::Builtin, name, nullptr);
  }
  add(Symbol::Kind::Constant, "__builtin_infinity", basic(TypeKind::Float))->bits = 0x7F800000;
  add(Symbol::Kind::Constant, "__builtin_quiet_nan", basic(TypeKind::Float))->bits = 0x7FC00000;
}

/// A few external names mean something to the C library that the compiler must know about.
void Checker::checkLibraryName(const Symbol& symbol) {
  std::string_view name = symbol.name->text;
  if (!symbol.isDefined) {
    if (!symbol.isNeeded || std::ranges::find(returnTwice, name) == returnTwice.end()) return;
    return reporter_.notCoreC(symbol.position, fmt::format("a function that returns twice, such as '{}',", name));
  }
  if ((name == "memset" || name == "memcpy") && !isLikeMemset(symbol.type) && !options_.wholeProgram) {
    reporter_.warning(
        symbol.position,
        fmt::format("generated code calls the C library's '{}', but would get this; make it static", name));
  }
}

Expr* Checker::checkBuiltinCall(Expr* call, const Symbol& builtin) {
  if (isSysY_) return checkTimerCall(call, builtin);
  if (builtin.name->text == "__builtin_va_start") return checkVaStart(call);
  if (builtin.name->text == "__builtin_va_copy") return checkVaCopy(call);
  requireArgumentCount(*call, 1);  // va_end has nothing to do on either target.
  return convert(vaListPointer(call->arguments[0]), basic(TypeKind::Void));
}

void Checker::requireArgumentCount(const Expr& call, size_t wanted) {
  if (call.arguments.size() == wanted) return;
  fail(call.position, "'{}' takes {} arguments, but gets {}", call.name->text, wanted, call.arguments.size());
}

/// `starttime()` becomes `_sysy_starttime(LINE)`, and likewise `stoptime()`.
Expr* Checker::checkTimerCall(Expr* call, const Symbol& timer) {
  requireArgumentCount(*call, 0);
  call->type = basic(TypeKind::Void);
  call->hasEffects = true;
  call->left->type = timer.type;
  call->left = decayed(call->left);
  Expr* line = newInteger(map_.locate(call->position).line, call->position);
  call->arguments = unit_.arena.copy(std::vector{line});
  return call;
}

Expr* Checker::checkVaStart(Expr* call) {
  requireArgumentCount(*call, 2);
  Expr* list = vaListPointer(call->arguments[0]);
  if (!function_ || !function_->symbol->type->isVariadic) {
    fail(call->position, "va_start belongs in a function whose parameters end with '...'");
  }
  check(call->arguments[1]);
  Expr* start = wrap(ExprKind::VaStart, list, basic(TypeKind::Void));
  start->hasEffects = true;
  return start;
}

/// `va_copy(to, from)` becomes an assignment of the struct that holds a va_list's state.
Expr* Checker::checkVaCopy(Expr* call) {
  requireArgumentCount(*call, 2);
  const Type* state = vaList_->innermost();
  auto stateOf = [&](Expr* list) { return wrap(ExprKind::Dereference, vaListPointer(list), state); };
  Expr* copy = wrap(ExprKind::Assign, stateOf(call->arguments[0]), state);
  copy->right = stateOf(call->arguments[1]);
  copy->hasEffects = true;
  return convert(copy, basic(TypeKind::Void));
}

Expr* Checker::vaListPointer(Expr* list) {
  const Type* pointer = types_.pointerTo(vaList_->innermost());
  list = value(list);
  if (vaList_->isArray() && list->type->unqualified == pointer) return list;
  if (list->type != vaList_ || !list->isLvalue) {
    fail(list->position, "this must be a va_list, not '{}'", spell(list->type));
  }
  return wrap(ExprKind::AddressOf, list, pointer);
}

}  // namespace frontend
