#include "frontend/ast/ast.h"

#include <array>

namespace frontend {

std::string_view spell(Operator op) {
  constexpr auto spellings = std::to_array<std::string_view>({"",  "*",  "/",  "%",  "+",  "-",  "<<", ">>",
                                                              "<", ">",  "<=", ">=", "==", "!=", "&",  "^",
                                                              "|", "&&", "||", "+",  "-",  "!",  "~",  "@"});
  return spellings[static_cast<size_t>(op)];
}

const Expr& subscriptedRoot(const Expr& expr) {
  const Expr* base = &expr;
  while (base->kind == ExprKind::Index || base->kind == ExprKind::Decay) base = base->left;
  return *base;
}

Symbol* subscriptedSymbol(const Expr& expr) {
  const Expr& root = subscriptedRoot(expr);
  return root.kind == ExprKind::Name ? root.symbol : nullptr;
}

Symbol* arrayOfElement(const Expr& expr) {
  if (expr.kind != ExprKind::Index || !expr.type->isScalar()) return nullptr;
  const Expr* array = &expr;
  while (array->kind == ExprKind::Index && array->left->kind == ExprKind::Decay) array = array->left->left;
  return array->kind == ExprKind::Name ? array->symbol : nullptr;
}

Symbol* directCallee(const Expr& call) {
  const Expr& pointer = *call.left;
  return pointer.kind == ExprKind::Decay && pointer.left->kind == ExprKind::Name ? pointer.left->symbol : nullptr;
}

const Expr& withoutConversions(const Expr& expr) {
  const Expr* written = &expr;
  while (written->kind == ExprKind::Convert || written->kind == ExprKind::Decay) written = written->left;
  return *written;
}

}  // namespace frontend
