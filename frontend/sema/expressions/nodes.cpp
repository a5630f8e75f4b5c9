// The nodes that the checker adds to the tree.

#include "frontend/constants/constants.h"
#include "frontend/sema/expressions/conversions.h"
#include "frontend/sema/scopes.h"

namespace frontend {

Expr* Conversions::finish(Expr* expr) {
  auto include = [&](const Expr* child) {
    if (!child) return;
    expr->height = std::max(expr->height, child->height + 1);
    expr->hasEffects |= child->hasEffects && !expr->isConstant;
  };
  for (const Expr* child : {expr->left, expr->right, expr->condition}) include(child);
  for (const Expr* argument : expr->arguments) include(argument);
  fold(*expr);
  return expr;
}

Expr* Conversions::wrap(ExprKind kind, Expr* operand, const Type* type) {
  return make({.kind = kind, .position = operand->position, .type = type, .left = operand});
}

Expr* Conversions::constant(const Type* type, Bits number, Position position) {
  return arena_.make(Expr{.isConstant = true, .position = position, .type = type, .bits = number});
}

Expr* Conversions::nameOf(Symbol* variable, Position position) {
  return make(
      {.kind = ExprKind::Name, .isLvalue = true, .position = position, .type = variable->type, .symbol = variable});
}

Expr* Conversions::dereference(Expr* pointer) {
  Expr* object = wrap(ExprKind::Dereference, pointer, pointer->type->element);
  object->isLvalue = true;
  return object;
}

Expr* Conversions::assign(Expr* target, Expr* value) {
  return make({.kind = ExprKind::Assign,
               .hasEffects = true,
               .position = value->position,
               .type = target->type->unqualified,
               .left = target,
               .right = convert(value, target->type)});
}

Expr* Conversions::comma(Expr* first, Expr* second) {
  return make({.kind = ExprKind::Comma,
               .position = second->position,
               .type = second->type->unqualified,
               .left = first,
               .right = second});
}

Expr* Conversions::after(std::span<Expr* const> first, Expr* value) {
  for (size_t index = first.size(); index-- > 0;) value = comma(first[index], value);
  return value;
}

Expr* Conversions::builtin(Builtin which, const Type* type, const std::vector<Expr*>& arguments, Position position) {
  bool onlyComputes = which >= Builtin::LeadingZeros && which <= Builtin::Expect;
  return make({.kind = ExprKind::Builtin,
               .builtin = which,
               .hasEffects = !onlyComputes,
               .position = position,
               .type = type,
               .arguments = arena_.copy(arguments)});
}

Conversions::Shared Conversions::share(Expr* value) {
  if (value->isConstant || constantAddress(*value)) return {value, value};
  Expr* temporary = nameOf(scopes().newTemporary(value->type->unqualified, value->position), value->position);
  return {assign(temporary, value), temporary};
}

}  // namespace frontend
