// Unary, binary, conditional and assignment operators.

#include "frontend/ast/constants.h"
#include "frontend/sema/checker.h"

namespace frontend {
namespace {

bool needsIntegers(Operator op) {
  return op == Operator::Remainder || isShift(op) || (op >= Operator::BitAnd && op <= Operator::BitOr) ||
         op == Operator::Complement;
}

bool suits(Operator op, const Type* type) {
  return needsIntegers(op) ? type->isInteger() : type->isArithmetic();
}

bool isAdditive(Operator op) {
  return op == Operator::Add || op == Operator::Subtract;
}

/// The operator as it was written.
std::string spellOperator(const Expr& expr) {
  std::string op(spell(expr.op));
  if (expr.kind == ExprKind::PreIncrement || expr.kind == ExprKind::PostIncrement) return op + op;
  return expr.kind == ExprKind::Assign ? op + "=" : op;
}

}  // namespace

Expr* Checker::checkUnary(Expr* expr) {
  if (expr->op == Operator::Not) {
    expr->left = condition(expr->left);
    expr->type = basic(TypeKind::Int);
    return expr;
  }
  Expr* operand = value(expr->left);
  if (!suits(expr->op, operand->type)) {
    fail(expr->position, "'{}' cannot be applied to '{}'", spell(expr->op), spell(operand->type));
  }
  expr->type = promoted(operand->type);
  expr->left = convert(operand, expr->type);
  return expr;
}

Expr* Checker::checkAddressOf(Expr* expr) {
  const Expr* operand = expr->left = check(expr->left);
  if (!operand->isLvalue && !operand->type->isFunction()) {
    fail(expr->position, "'&' needs something that has an address, such as a variable");
  }
  expr->type = types_.pointerTo(operand->type);
  if (Symbol* array = arrayOfElement(*operand)) ++array->looseUses;
  while (operand->kind == ExprKind::Member) operand = operand->left;
  if (operand->kind == ExprKind::Name && operand->symbol->isRegister) {
    fail(expr->position, "'{}' is a register variable, so it has no address", operand->name->text);
  }
  return expr;
}

Expr* Checker::checkDereference(Expr* expr) {
  expr->left = value(expr->left);
  const Type* pointer = expr->left->type;
  if (!pointer->isPointer()) {
    fail(expr->position, "'{}' needs a pointer, not '{}'{}", expr->isArrow ? "->" : "*", spell(pointer),
         expr->isArrow && pointer->isRecord() ? "; write '.'" : "");
  }
  expr->type = pointer->element;
  expr->isLvalue = !expr->type->isFunction();
  return expr;
}

/// The operands are values already.
Expr* Checker::checkBinary(Expr* expr) {
  const Type* left = expr->left->type;
  const Type* right = expr->right->type;
  if (left->isPointer() || right->isPointer()) {
    if (isAdditive(expr->op)) return checkPointerArithmetic(expr);
    if (isComparison(expr->op)) return checkPointerComparison(expr);
  }
  requireOperands(*expr, left, right);
  const Type* common = isShift(expr->op) ? promoted(left) : commonArithmeticType(left, right);
  expr->left = convert(expr->left, common);
  expr->right = convert(expr->right, isShift(expr->op) ? promoted(right) : common);
  expr->type = isComparison(expr->op) ? basic(TypeKind::Int) : common;
  return expr;
}

void Checker::requireOperands(const Expr& expr, const Type* left, const Type* right) {
  if (suits(expr.op, left) && suits(expr.op, right)) return;
  if (expr.kind == ExprKind::PreIncrement || expr.kind == ExprKind::PostIncrement) {
    fail(expr.position, "'{}' cannot be applied to '{}'", spellOperator(expr), spell(left));
  }
  fail(expr.position, "'{}' cannot be applied to '{}' and '{}'{}", spellOperator(expr), spell(left->unqualified),
       spell(right->unqualified), left->isArithmetic() && right->isArithmetic() ? "; it needs integers" : "");
}

void Checker::requireSteppable(const Type* pointer, Position position) {
  if (pointer->element->isComplete()) return;
  fail(position, "cannot do arithmetic on '{}', because what it points to has no size", spell(pointer));
}

Expr* Checker::checkPointerArithmetic(Expr* expr) {
  const Type* left = expr->left->type;
  const Type* right = expr->right->type;
  bool adds = expr->op == Operator::Add;
  if (right->isInteger() || (left->isInteger() && adds)) {
    expr->type = (left->isPointer() ? left : right)->unqualified;
    requireSteppable(expr->type, expr->position);
    return expr;
  }
  if (adds || !left->isPointer() || !right->isPointer() ||
      !types_.composite(left->element->unqualified, right->element->unqualified)) {
    requireOperands(*expr, left, right);
  }
  requireSteppable(left, expr->position);
  requireSteppable(right, expr->position);
  expr->type = basic(TypeKind::Long);
  return expr;
}

Expr* Checker::checkPointerComparison(Expr* expr) {
  const Type* left = expr->left->type;
  const Type* right = expr->right->type;
  const Type* common = commonPointerType(*expr->left, *expr->right);
  if (expr->op != Operator::Equal && expr->op != Operator::NotEqual) {
    bool areOrdered = left->isPointer() && right->isPointer() && !left->element->isFunction() &&
                      types_.composite(left->element->unqualified, right->element->unqualified);
    if (!areOrdered) common = nullptr;
  }
  if (!common) fail(expr->position, "'{}' cannot compare '{}' with '{}'", spell(expr->op), spell(left), spell(right));
  expr->left = convert(expr->left, common);
  expr->right = convert(expr->right, common);
  expr->type = basic(TypeKind::Int);
  return expr;
}

/// The type in which two operands meet when one is a pointer, or null if there is none.
const Type* Checker::commonPointerType(const Expr& left, const Expr& right) {
  if (left.type->isPointer() && isNullPointerConstant(right)) return left.type->unqualified;
  if (right.type->isPointer() && isNullPointerConstant(left)) return right.type->unqualified;
  if (!left.type->isPointer() || !right.type->isPointer()) return nullptr;
  const Type* first = left.type->element;
  const Type* second = right.type->element;
  const Type* element = types_.composite(first->unqualified, second->unqualified);
  if ((first->isVoid() && !second->isFunction()) || (second->isVoid() && !first->isFunction())) {
    element = basic(TypeKind::Void);
  }
  return element ? types_.pointerTo(types_.qualified(element, first->qualifiers | second->qualifiers)) : nullptr;
}

Expr* Checker::checkConditional(Expr* expr) {
  expr->condition = condition(expr->condition);
  expr->left = decayed(check(expr->left));
  expr->right = decayed(check(expr->right));
  const Type* left = expr->left->type->unqualified;
  const Type* right = expr->right->type->unqualified;
  if (left->isArithmetic() && right->isArithmetic()) {
    expr->type = commonArithmeticType(left, right);
  } else {
    expr->type = left == right ? left : commonPointerType(*expr->left, *expr->right);
  }
  if (!expr->type) {
    fail(expr->position, "the two choices have the unlike types '{}' and '{}'", spell(left), spell(right));
  }
  expr->left = convert(expr->left, expr->type);
  expr->right = convert(expr->right, expr->type);
  return expr;
}

/// Also checks `++` and `--`.
Expr* Checker::checkAssignment(Expr* expr) {
  expr->left = check(expr->left);
  requireModifiable(*expr->left, *expr);
  expr->right = value(expr->right);
  expr->hasEffects = true;
  const Type* left = expr->type = expr->left->type->unqualified;
  const Type* right = expr->right->type;
  if (expr->op == Operator::None) {
    expr->right = convertAsIfAssigned(expr->right, left, {"the assigned value"});
  } else if (left->isPointer() && isAdditive(expr->op) && right->isInteger()) {
    requireSteppable(left, expr->position);
    expr->operationType = left;
  } else {
    requireOperands(*expr, left, right);
    expr->operationType = isShift(expr->op) ? promoted(left) : commonArithmeticType(left, right);
    expr->right = convert(expr->right, isShift(expr->op) ? promoted(right) : expr->operationType);
  }
  return expr;
}

void Checker::requireModifiable(const Expr& target, const Expr& assignment) {
  Position at = assignment.position;
  const Type* type = target.type;
  if (isSysY_) requireSysYNumber(target);
  const Symbol* symbol = subscriptedSymbol(target);
  if (symbol && (type->isConst() || symbol->kind == Symbol::Kind::Constant)) {
    std::string_view part = target.kind == ExprKind::Name ? "" : "an element of ";
    failWithEarlier(at, fmt::format("{}'{}' is constant, and cannot be changed", part, symbol->name->text), *symbol);
  }
  if (!target.isLvalue) {
    fail(at, "'{}' needs something that can be changed, such as a variable or an element", spellOperator(assignment));
  }
  if (type->isArray()) fail(at, "an array cannot be changed as a whole");
  if (!type->isComplete()) fail(at, "'{}' has no size, so it cannot be changed", spell(type));
  if (type->deepQualifiers() & constQualifier) {
    fail(at, "this '{}' {} const, and cannot be changed", spell(type), type->isConst() ? "is" : "has a member that is");
  }
}

}  // namespace frontend
