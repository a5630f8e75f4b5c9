#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>

#include "frontend/ast/unit.h"
#include "frontend/constants/constants.h"

namespace frontend {
namespace {

constexpr auto expressionNames = std::to_array<std::string_view>(
    {"number",           "character",   "string",           "name",           "unary",
     "address-of",       "dereference", "binary",           "logical",        "comma",
     "conditional",      "assign",      "pre-increment",    "post-increment", "index",
     "member",           "real-part",   "imaginary-part",   "make-complex",   "call",
     "builtin",          "cast",        "convert",          "decay",          "sizeof",
     "alignof",          "offsetof",    "types-compatible", "generic",        "association",
     "compound-literal", "statements",  "label-address",    "va-arg"});
static_assert(expressionNames.size() == static_cast<size_t>(ExprKind::VaArg) + 1);

constexpr auto statementNames = std::to_array<std::string_view>(
    {"empty", "expression", "declaration", "block", "if", "while", "do-while", "for", "switch", "case", "label",
     "local-labels", "goto", "break", "continue", "return", "asm"});
static_assert(statementNames.size() == static_cast<size_t>(StmtKind::Assembly) + 1);

class Dumper {
 public:
  Dumper(const TypeTable& types, const SourceMap& map) : types_(types), map_(map) {}

  std::string text;

  void declaration(const Declaration& declared, unsigned depth) {
    for (const Declarator& declarator : declared.declarators) {
      const Symbol& symbol = *declarator.symbol;
      declare(symbol, declarator.position, depth);
      if (declarator.initializer) initialValues(symbol, declarator.position, depth + 1);
      if (!declared.body || declared.body != symbol.body) continue;
      for (const Symbol* parameter : symbol.parameters) declare(*parameter, parameter->position, depth + 1);
      statement(declared.body, depth + 1);
    }
  }

 private:
  /// Deeper lines are indented no further, so that the text stays linear in the size of the tree.
  static constexpr unsigned maxIndent = 60;

  void line(unsigned depth, std::string_view what, Position position) {
    support::Location location = map_.locate(position);
    text.append(size_t{2} * std::min(depth, maxIndent), ' ');
    text += fmt::format("{}  @{}:{}\n", what, location.line, location.column);
  }

  void declare(const Symbol& symbol, Position position, unsigned depth) {
    std::string_view kind = symbol.isParameter ? "parameter" : "variable";
    if (symbol.kind == Symbol::Kind::Function) kind = "function";
    if (symbol.kind == Symbol::Kind::Typedef) kind = "typedef";
    line(depth, fmt::format("{} {} : {}", kind, symbol.name ? symbol.name->text : "", spell(symbol.type)), position);
  }

  void initialValues(const Symbol& symbol, Position position, unsigned depth) {
    for (const InitialValue& value : symbol.initial) {
      std::string constant = value.expr ? "" : " = " + spellConstant(value.type, value.bits, types_);
      line(depth, fmt::format("initial +{} : {}{}", value.offset, spell(value.type), constant), position);
      expression(value.expr, depth + 1);
    }
  }

  void statement(const Stmt* stmt, unsigned depth) {
    if (!stmt) return;
    if (stmt->declaration) return declaration(*stmt->declaration, depth);
    std::string what(statementNames[static_cast<size_t>(stmt->kind)]);
    if (stmt->kind == StmtKind::Case && !stmt->value) what = "default";
    if (stmt->name) what += fmt::format(" {}", stmt->name->text);
    line(depth, what, stmt->position);
    statement(stmt->first, depth + 1);
    expression(stmt->value, depth + 1);
    expression(stmt->last, depth + 1);
    expression(stmt->step, depth + 1);
    if (stmt->assembly) {
      for (const AssemblyOperand& output : stmt->assembly->outputs) expression(output.value, depth + 1);
      for (const AssemblyOperand& input : stmt->assembly->inputs) expression(input.value, depth + 1);
    }
    statement(stmt->body, depth + 1);
    statement(stmt->otherwise, depth + 1);
    if (stmt->kind != StmtKind::Block) return;
    for (const Stmt* item : stmt->items) statement(item, depth + 1);
  }

  void expression(const Expr* expr, unsigned depth) {
    if (!expr) return;
    std::string what(expressionNames[static_cast<size_t>(expr->kind)]);
    if (expr->op != Operator::None) what += fmt::format(" {}", spell(expr->op));
    if (expr->name) what += fmt::format(" {}", expr->name->text);
    if (expr->kind == ExprKind::String) what += fmt::format(" {:?}", expr->text);
    what += " : " + spell(expr->type);
    if (expr->isConstant) what += " = " + spellConstant(expr->type, expr->bits, types_);
    line(depth, what, expr->position);
    for (const Expr* child : {expr->condition, expr->left, expr->right}) expression(child, depth + 1);
    for (const Expr* argument : expr->arguments) expression(argument, depth + 1);
    statement(expr->body, depth + 1);
    if (expr->kind == ExprKind::CompoundLiteral) initialValues(*expr->symbol, expr->position, depth + 1);
  }

  const TypeTable& types_;
  const SourceMap& map_;
};

}  // namespace

std::string spellConstant(const Type* type, Bits bits, const TypeTable& types) {
  if (type->isFloating()) {
    Bits wide = convertConstant(bits, type, types.basic(TypeKind::Double)).value_or(0);
    auto value = std::bit_cast<double>(static_cast<int64_t>(wide));
    return type->kind == TypeKind::Float ? fmt::format("{}", static_cast<float>(value)) : fmt::format("{}", value);
  }
  if (type->isSigned()) return fmt::format("{}", bits);
  return fmt::format("{}", static_cast<UnsignedBits>(integerValue(bits, type)));
}

std::string dump(const TranslationUnit& unit, const SourceMap& map) {
  Dumper dumper(unit.types, map);
  for (const Declaration* declaration : unit.declarations) {
    if (!map.isInSystemHeader(declaration->specifiers.position)) dumper.declaration(*declaration, 0);
  }
  return std::move(dumper.text);
}

}  // namespace frontend
