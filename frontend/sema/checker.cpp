#include "frontend/sema/checker.h"

#include "frontend/ast/limits.h"
#include "frontend/parse/keywords.h"
#include "frontend/sema/suggestions.h"

namespace frontend {

Checker::Scope::Scope(Checker& checker) : checker_(checker) {
  checker_.symbols_.open();
  checker_.tags_.open();
}

Checker::Scope::~Scope() {
  checker_.symbols_.close();
  checker_.tags_.close();
}

Checker::Checker(TranslationUnit& unit, const Options& options, const ir::Abi& abi, const SourceMap& map,
                 Reporter& reporter)
    : unit_(unit),
      types_(unit.types),
      options_(options),
      map_(map),
      reporter_(reporter),
      isSysY_(options.dialect == Dialect::SysY) {
  if (isSysY_) {
    declareSysYLibrary();
  } else {
    declareBuiltins(abi);
  }
}

void Checker::checkUnit() {
  // The file's scope lies inside the library's, so a program may reuse the library's names.
  Scope file(*this);
  for (Declaration* declaration : unit_.declarations) checkDeclaration(*declaration);
  finishUnit();
}

void Checker::abandon(Position position, fmt::string_view format, fmt::format_args values) {
  reporter_.error(position, fmt::vformat(format, values));
  throw Abandoned();
}

void Checker::failWithEarlier(Position position, const std::string& message, const Symbol& earlier) {
  reporter_.error(position, message);
  if (!earlier.isLibrary) reporter_.note(earlier.position, fmt::format("'{}' is declared here", earlier.name->text));
  throw Abandoned();
}

void Checker::failNotSysY(Position position, std::string_view construct, std::string_view advice) {
  reporter_.notSysY(position, construct, advice);
  throw Abandoned();
}

void Checker::failUndeclared(const Expr& use, bool isCalled) {
  std::string_view name = use.name->text;
  NearestName nearest(name);
  for (const auto& binding : symbols_.bindings()) {
    Symbol::Kind kind = binding.value->kind;
    bool isFunction = kind == Symbol::Kind::Function || kind == Symbol::Kind::Builtin;
    if (kind != Symbol::Kind::Invalid && isFunction == isCalled) nearest.consider(binding.name->text);
  }
  symbols_.bind(use.name, newSymbol(Symbol::Kind::Invalid, use.name, nullptr, use.position));
  if (isSysY_ && isKeywordOfCAlone(name)) failNotSysY(use.position, fmt::format("'{}'", name));
  if (std::string_view header = headerThatDeclares(name); !header.empty()) {
    if (!isSysY_) fail(use.position, "'{}' is not declared; add #include <{}>", name, header);
    if (isCalled && header == "stdio.h") {
      failNotSysY(use.position, fmt::format("'{}'", name), "use getint, getch, putint, putch or putf");
    }
  }
  fail(use.position, "'{}' is not declared{}", name, nearest.suggestion());
}

Symbol* Checker::newSymbol(Symbol::Kind kind, const Name* name, const Type* type, Position position) {
  auto id = static_cast<uint32_t>(unit_.symbols.size());
  unit_.symbols.push_back(
      unit_.arena.make(Symbol{.kind = kind, .name = name, .type = type, .position = position, .id = id}));
  return unit_.symbols.back();
}

void Checker::countStorage(const Symbol& variable) {
  uint64_t& total = variable.isStatic ? staticBytes_ : function_->localBytes;
  bool wasWithinLimit = total <= limits::objectBytes;
  total += variable.type->size() + std::max(variable.alignment, variable.type->alignment()) - 1;
  if (!wasWithinLimit || total <= limits::objectBytes) return;
  std::string_view what = variable.isStatic ? "the global variables together" : "this function's variables together";
  if (variable.type->size() > limits::objectBytes) what = "this array";
  reporter_.error(variable.position,
                  fmt::format("{} would take more than {} bytes, just under 2 GiB", what, limits::objectBytes));
}

void Checker::requireStackAlignment(uint32_t alignment, Position position) {
  if (alignment <= limits::localAlignment) return;
  fail(position, "a local, an argument or a result cannot be aligned to more than {} bytes; use a static variable",
       limits::localAlignment);
}

void Checker::notePrivateUse(Position position) {
  if (function_ && function_->symbol->privateUse == 0) function_->symbol->privateUse = position;
}

}  // namespace frontend
