// Implicit conversions and casts.

#include <algorithm>

#include "frontend/ast/constants.h"
#include "frontend/sema/checker.h"

namespace frontend {
namespace {

/// As in gcc, a static initialiser may read a const variable, although C does not count that as a constant.
void foldConstVariable(Expr& expr) {
  if (expr.kind != ExprKind::Name || !expr.type->isScalar() || !expr.type->isConst() || expr.type->isVolatile()) return;
  std::span<const InitialValue> initial = expr.symbol->initial;
  if (initial.empty() || initial.front().expr) return;
  expr.isConstant = true;
  expr.bits = initial.front().bits;
}

}  // namespace

Expr* Checker::wrap(ExprKind kind, Expr* operand, const Type* type) {
  return unit_.arena.make(Expr{
      .kind = kind, .hasEffects = operand->hasEffects, .position = operand->position, .type = type, .left = operand});
}

Expr* Checker::newInteger(int64_t number, Position position) {
  return unit_.arena.make(Expr{.isConstant = true, .position = position, .type = basic(TypeKind::Int), .bits = number});
}

/// What any operand becomes: an array or a function turns into a pointer. The result may be void.
Expr* Checker::decayed(Expr* checked) {
  const Type* type = checked->type;
  if (type->isArray()) return wrap(ExprKind::Decay, checked, types_.pointerTo(type->element));
  if (type->isFunction()) return wrap(ExprKind::Decay, checked, types_.pointerTo(type));
  if (type->isRecord() && !type->isComplete()) fail(checked->position, "'{}' is not defined here", spell(type));
  return checked;
}

Expr* Checker::asValue(Expr* checked) {
  if (isSysY_) requireSysYNumber(*checked);
  if (isInStaticInitializer_) foldConstVariable(*checked);
  if (!checked->type->isVoid()) return decayed(checked);
  if (checked->kind == ExprKind::Call && checked->name) {
    fail(checked->position, "'{}' returns nothing, but a value is needed here", checked->name->text);
  }
  fail(checked->position, "this has type 'void', but a value is needed here");
}

Expr* Checker::condition(Expr* expr) {
  expr = value(expr);
  if (!expr->type->isScalar()) fail(expr->position, "'{}' is neither true nor false", spell(expr->type));
  return expr;
}

int64_t Checker::integerConstant(const Expr& checked, std::string_view what) {
  if (!checked.type->isInteger()) fail(checked.position, "{} must be an integer, not '{}'", what, spell(checked.type));
  if (!checked.isConstant) fail(checked.position, "{} must be a constant", what);
  return integerValue(checked);
}

Expr* Checker::convert(Expr* operand, const Type* type) {
  if (operand->type->unqualified == type->unqualified) return operand;
  Expr* conversion = wrap(ExprKind::Convert, operand, type->unqualified);
  fold(*conversion);
  return conversion;
}

Expr* Checker::convertAsIfAssigned(Expr* operand, const Type* type, Purpose purpose) {
  const Type* from = operand->type->unqualified;
  const Type* to = type->unqualified;
  if (from == to) return operand;
  bool isValid = (from->isArithmetic() && to->isArithmetic()) || (from->isPointer() && to->isBool()) ||
                 (to->isPointer() && isNullPointerConstant(*operand));
  std::string_view reason;
  if (!isValid && from->isPointer() && to->isPointer()) {
    const Type* source = from->element;
    const Type* target = to->element;
    isValid = (source->isVoid() && !target->isFunction()) || (target->isVoid() && !source->isFunction()) ||
              types_.composite(source->unqualified, target->unqualified);
    // In C17 an array has no qualifiers of its own, so the address of any array may become a `void *`.
    bool losesQualifier = (source->qualifiers & ~target->qualifiers) != 0 && !(source->isArray() && target->isVoid());
    if (isValid && losesQualifier) {
      isValid = false;
      reason = source->isConst() ? ", which would lose 'const'" : ", which would lose a qualifier";
    }
  }
  if (isValid) return convert(operand, to);
  std::string what(purpose.what);
  if (purpose.argument != 0) what = fmt::format("argument {} of {}", purpose.argument, purpose.what);
  fail(operand->position, "{} is '{}', but must become '{}'{}", what, spell(from), spell(to), reason);
}

Expr* Checker::checkCast(Expr* expr) {
  const Type* to = expr->type = namedType(*expr->typeName)->unqualified;
  expr->left = to->isVoid() ? decayed(check(expr->left)) : value(expr->left);
  const Type* from = expr->left->type;
  bool mixesPointerAndFloat = (from->isPointer() && to->isFloating()) || (from->isFloating() && to->isPointer());
  if (!to->isVoid() && (!to->isScalar() || !from->isScalar() || mixesPointerAndFloat)) {
    fail(expr->position, "cannot cast '{}' to '{}'", spell(from), spell(to));
  }
  return expr;
}

const Type* Checker::promoted(const Type* type) const {
  return type->isInteger() ? basic(std::max(type->kind, TypeKind::Int)) : type->unqualified;
}

const Type* Checker::commonArithmeticType(const Type* left, const Type* right) const {
  left = promoted(left);
  right = promoted(right);
  if (left->kind < right->kind) std::swap(left, right);
  // The higher rank wins, except that long long cannot hold every unsigned long.
  bool needsBoth = left->kind == TypeKind::LongLong && right->kind == TypeKind::UnsignedLong;
  return needsBoth ? basic(TypeKind::UnsignedLongLong) : left;
}

}  // namespace frontend
