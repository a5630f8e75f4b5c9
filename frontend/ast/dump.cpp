#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "frontend/ast/ast.h"
#include "frontend/ast/ir_equivalents.h"
#include "midend/ir/evaluate.h"

namespace frontend {
namespace {

constexpr auto expressionNames = std::to_array<std::string_view>(
    {"number",  "character",        "string",   "name",        "unary",   "address-of",    "dereference",
     "binary",  "logical",          "comma",    "conditional", "assign",  "pre-increment", "post-increment",
     "index",   "member",           "call",     "cast",        "convert", "decay",         "sizeof",
     "alignof", "compound-literal", "va-start", "va-arg"});
static_assert(expressionNames.size() == static_cast<size_t>(ExprKind::VaArg) + 1);

constexpr auto statementNames =
    std::to_array<std::string_view>({"empty", "expression", "declaration", "block", "if", "while", "do-while", "for",
                                     "switch", "case", "label", "goto", "break", "continue", "return"});
static_assert(statementNames.size() == static_cast<size_t>(StmtKind::Return) + 1);

std::string spellConstant(const Type* type, int64_t bits) {
  ir::Type held = irType(type);
  if (held == ir::f32) return fmt::format("{}", static_cast<float>(ir::bitsToFloat(held, bits)));
  if (held == ir::f64) return fmt::format("{}", ir::bitsToFloat(held, bits));
  return type->isSigned() ? std::to_string(bits) : std::to_string(ir::asUnsigned(held, bits));
}

class Dumper {
 public:
  explicit Dumper(const SourceMap& map) : map_(map) {}

  std::string text;

  void declaration(const Declaration& declared, unsigned depth) {
    for (const Declarator& declarator : declared.declarators) {
      const Symbol& symbol = *declarator.symbol;
      declare(symbol, declarator.position, depth);
      if (declarator.initializer) initialValues(symbol, declarator.position, depth + 1);
      if (!declared.body) continue;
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
    line(depth, fmt::format("{} {} : {}", kind, symbol.name->text, spell(symbol.type)), position);
  }

  void initialValues(const Symbol& symbol, Position position, unsigned depth) {
    for (const InitialValue& value : symbol.initial) {
      std::string constant = value.expr ? "" : " = " + spellConstant(value.type, value.bits);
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
    expression(stmt->step, depth + 1);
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
    if (expr->isConstant) what += " = " + spellConstant(expr->type, expr->bits);
    line(depth, what, expr->position);
    for (const Expr* child : {expr->condition, expr->left, expr->right}) expression(child, depth + 1);
    for (const Expr* argument : expr->arguments) expression(argument, depth + 1);
    if (expr->initializer) initialValues(*expr->symbol, expr->position, depth + 1);
  }

  const SourceMap& map_;
};

}  // namespace

std::string dump(const TranslationUnit& unit, const SourceMap& map) {
  Dumper dumper(map);
  for (const Declaration* declaration : unit.declarations) dumper.declaration(*declaration, 0);
  return std::move(dumper.text);
}

}  // namespace frontend
