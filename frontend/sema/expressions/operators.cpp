#include "frontend/sema/expressions/operators.h"

#include "frontend/constants/constants.h"
#include "frontend/sema/expressions/conversions.h"
#include "frontend/sema/expressions/expressions.h"
#include "frontend/sema/expressions/tensors.h"
#include "frontend/sema/sysy_subset.h"
#include "frontend/sema/warnings/constant_arguments.h"

namespace frontend {
namespace {

bool isEquality(Operator op) {
  return op == Operator::Equal || op == Operator::NotEqual;
}

bool suits(Operator op, const Type* type) {
  if (op == Operator::Complement) return type->isInteger() || type->isComplex();
  if (op == Operator::Remainder || isShift(op) || (op >= Operator::BitAnd && op <= Operator::BitOr)) {
    return type->isInteger();
  }
  return isComparison(op) && !isEquality(op) ? type->isReal() : type->isArithmetic();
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

Expr* OperatorChecker::check(Expr* expr) {
  switch (expr->kind) {
    case ExprKind::Unary: return checkUnary(expr);
    case ExprKind::AddressOf: return checkAddressOf(expr);
    case ExprKind::Dereference: return checkDereference(expr);
    case ExprKind::Conditional: return checkConditional(expr);
    case ExprKind::Binary:
      expr->left = expressions().valueOrTensor(expr->left);
      expr->right = expressions().valueOrTensor(expr->right);
      return TensorChecker::handles(*expr) ? TensorChecker(context_).checkOperator(expr) : checkBinary(expr);
    case ExprKind::Logical:
      expr->left = expressions().condition(expr->left);
      expr->right = expressions().condition(expr->right);
      expr->type = basic(TypeKind::Int);
      return expr;
    case ExprKind::Comma:
      expr->left = expressions().discarded(expr->left);
      expr->right = expressions().discarded(expr->right);
      expr->type = expr->right->type->unqualified;
      return expr;
    case ExprKind::PreIncrement:
    case ExprKind::PostIncrement: expr->right = conversions().integer(1, expr->position); [[fallthrough]];
    default: return checkAssignment(expr);
  }
}

Expr* OperatorChecker::combine(Operator op, Expr* left, Expr* right) {
  bool isLogical = op == Operator::And || op == Operator::Or;
  Expr* expr = arena_.make(Expr{.kind = isLogical ? ExprKind::Logical : ExprKind::Binary,
                                .op = op,
                                .position = left->position,
                                .type = basic(TypeKind::Int),
                                .left = left,
                                .right = right});
  return Conversions::finish(isLogical ? expr : checkBinary(expr));
}

Expr* OperatorChecker::choose(Expr* condition, Expr* left, Expr* right) {
  return Conversions::finish(checkChoices(arena_.make(Expr{.kind = ExprKind::Conditional,
                                                           .position = condition->position,
                                                           .left = left,
                                                           .right = right,
                                                           .condition = condition})));
}

Expr* OperatorChecker::checkUnary(Expr* expr) {
  if (expr->op == Operator::Not) {
    expr->left = expressions().condition(expr->left);
    expr->type = basic(TypeKind::Int);
    return expr;
  }
  Expr* operand = expr->left = expressions().valueOrTensor(expr->left);
  if (TensorChecker::handles(*expr)) return TensorChecker(context_).checkOperator(expr);
  if (!suits(expr->op, operand->type)) {
    fail(expr->position, "'{}' cannot be applied to '{}'", spell(expr->op), spell(operand->type));
  }
  if (expr->op == Operator::Complement && operand->type->isComplex()) extension(expr->position, "'~' as the conjugate");
  expr->type = types_.promoted(operand->type);
  expr->left = conversions().convert(operand, expr->type);
  return expr;
}

Expr* OperatorChecker::checkAddressOf(Expr* expr) {
  const Expr* operand = expr->left = expressions().check(expr->left);
  if (!operand->isLvalue && !operand->type->isFunction()) {
    fail(expr->position, "'&' needs something that has an address, such as a variable");
  }
  expr->type = types_.pointerTo(operand->type);
  noteAddressTaken(*operand, expr->position);
  return expr;
}

void OperatorChecker::noteAddressTaken(const Expr& lvalue, Position position) {
  if (lvalue.isBitField()) fail(position, "a bit-field has no address");
  if (Symbol* array = arrayOfElement(lvalue)) ++array->looseUses;
  const Expr* whole = &lvalue;
  while (whole->kind == ExprKind::Member) whole = whole->left;
  if (whole->kind != ExprKind::Name) return;
  if (whole->symbol->isRegister) fail(position, "'{}' is a register variable, so it has no address", whole->name->text);
  whole->symbol->isAddressTaken = true;
}

Expr* OperatorChecker::checkDereference(Expr* expr) {
  expr->left = expressions().value(expr->left);
  const Type* pointer = expr->left->type;
  if (!pointer->isPointer()) {
    fail(expr->position, "'{}' needs a pointer, not '{}'{}", expr->isArrow ? "->" : "*", spell(pointer),
         expr->isArrow && pointer->isRecord() ? "; write '.'" : "");
  }
  expr->type = pointer->element;
  expr->isLvalue = !expr->type->isFunction();
  return expr;
}

/// Beside a complex operand a real one stays real, as C requires.
Expr* OperatorChecker::convertOperand(Expr* operand, const Type* common) {
  return conversions().convert(operand, operand->type->isComplex() ? common : common->real());
}

/// The operands are values already.
Expr* OperatorChecker::checkBinary(Expr* expr) {
  const Type* left = expr->left->type;
  const Type* right = expr->right->type;
  if (left->isPointer() || right->isPointer()) {
    if (isAdditive(expr->op)) return checkPointerArithmetic(expr);
    if (isComparison(expr->op)) return checkPointerComparison(expr);
  }
  requireOperands(*expr, left, right);
  const Type* common = isShift(expr->op) ? types_.promoted(left) : conversions().commonArithmeticType(left, right);
  expr->left = convertOperand(expr->left, common);
  expr->right = convertOperand(expr->right, isShift(expr->op) ? types_.promoted(right) : common);
  expr->type = isComparison(expr->op) ? basic(TypeKind::Int) : common;
  return expr;
}

void OperatorChecker::requireOperands(const Expr& expr, const Type* left, const Type* right) {
  bool mixesWidePairs = (left->isComplex() && right->isInt128()) || (right->isComplex() && left->isInt128());
  bool hasFloating = left->real()->isFloating() || right->real()->isFloating();
  if (suits(expr.op, left) && suits(expr.op, right) && (!mixesWidePairs || hasFloating)) return;
  if (expr.kind == ExprKind::PreIncrement || expr.kind == ExprKind::PostIncrement) {
    fail(expr.position, "'{}' cannot be applied to '{}'", spellOperator(expr), spell(left));
  }
  fail(expr.position, "'{}' cannot be applied to '{}' and '{}'{}", spellOperator(expr), spell(left->unqualified),
       spell(right->unqualified), left->isReal() && right->isReal() ? "; it needs integers" : "");
}

void OperatorChecker::requireSteppable(const Type* pointer, Position position) {
  const Type* element = pointer->element;
  if (element->isVoid() || element->isFunction()) return extension(position, "arithmetic on this kind of pointer");
  if (element->isComplete()) return;
  fail(position, "cannot do arithmetic on '{}', because what it points to has no size", spell(pointer));
}

Expr* OperatorChecker::checkPointerArithmetic(Expr* expr) {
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
  if (left->element->size() == 0 && !left->element->sizeVariable) {
    fail(expr->position, "cannot subtract pointers to '{}', whose size is 0", spell(left->element));
  }
  expr->type = basic(TypeKind::Long);
  return expr;
}

Expr* OperatorChecker::checkPointerComparison(Expr* expr) {
  const Type* left = expr->left->type;
  const Type* right = expr->right->type;
  auto complaint = [&] {
    return fmt::format("'{}' cannot compare '{}' with '{}'", spell(expr->op), spell(left), spell(right));
  };
  const Type* other = left->isPointer() ? right : left;
  if (!other->isPointer() && !other->isInteger()) fail(expr->position, "{}", complaint());
  const Type* common = commonPointerType(*expr->left, *expr->right);
  if (!common) {
    reporter_.warning(other->isPointer() ? Warning::CompareDistinctPointerTypes : Warning::Constraint, expr->position,
                      complaint());
    common = left->isPointer() ? left : right;
  } else if (!isEquality(expr->op)) {
    bool areOrdered = other->isPointer() && !left->element->isFunction() &&
                      types_.composite(left->element->unqualified, right->element->unqualified);
    if (!areOrdered) reporter_.pedantic(expr->position, complaint());
  }
  expr->left = conversions().convert(expr->left, common);
  expr->right = conversions().convert(expr->right, common);
  expr->type = basic(TypeKind::Int);
  return expr;
}

/// The type in which two operands meet when one is a pointer, or null if there is none.
const Type* OperatorChecker::commonPointerType(const Expr& left, const Expr& right) {
  if (left.type->isPointer() && isNullPointerConstant(right)) return left.type->unqualified;
  if (right.type->isPointer() && isNullPointerConstant(left)) return right.type->unqualified;
  if (!left.type->isPointer() || !right.type->isPointer()) return nullptr;
  const Type* first = left.type->element;
  const Type* second = right.type->element;
  Qualifiers qualifiers = first->qualifiers | second->qualifiers;
  if (first->isVoid() || second->isVoid()) {
    if (first->isFunction() || second->isFunction()) {
      extension(right.position, "mixing 'void *' with a function pointer");
    }
    return types_.pointerTo(types_.qualified(basic(TypeKind::Void), qualifiers & ~atomicQualifier));
  }
  const Type* element = types_.composite(first->unqualified, second->unqualified);
  return element ? types_.pointerTo(types_.qualified(element, qualifiers)) : nullptr;
}

Expr* OperatorChecker::checkConditional(Expr* expr) {
  expr->condition = expressions().condition(expr->condition);
  if (expr->left) {
    expr->left = expressions().valueOrVoid(expr->left);
  } else {
    extension(expr->position, "'?:' without its middle operand");
    Conversions::Shared tested = conversions().share(expr->condition);
    expr->condition = tested.first;
    expr->left = tested.again;
  }
  expr->right = expressions().valueOrVoid(expr->right);
  return checkChoices(expr);
}

Expr* OperatorChecker::checkChoices(Expr* expr) {
  const Type* left = expr->left->type->unqualified;
  const Type* right = expr->right->type->unqualified;
  if (left->isArithmetic() && right->isArithmetic()) {
    if (left->isComplex() || right->isComplex()) requireOperands(*expr, left, right);
    expr->type = conversions().commonArithmeticType(left, right);
  } else {
    expr->type = left == right ? left : commonPointerType(*expr->left, *expr->right);
  }
  if (!expr->type) expr->type = mismatchedChoiceType(*expr);
  expr->left = conversions().convert(expr->left, expr->type);
  expr->right = conversions().convert(expr->right, expr->type);
  return expr;
}

/// What gcc makes of choices that C does not let meet.
const Type* OperatorChecker::mismatchedChoiceType(const Expr& expr) {
  const Type* left = expr.left->type->unqualified;
  const Type* right = expr.right->type->unqualified;
  std::string complaint = fmt::format("the two choices have the unlike types '{}' and '{}'", spell(left), spell(right));
  if (left->isVoid() || right->isVoid()) {
    reporter_.pedantic(expr.position, complaint);
    return basic(TypeKind::Void);
  }
  if (left->isPointer() && right->isPointer()) {
    reporter_.warning(Warning::IncompatiblePointerTypes, expr.position, complaint);
    return types_.pointerTo(basic(TypeKind::Void));
  }
  if (right->isPointer()) std::swap(left, right);
  if (!left->isPointer() || !right->isInteger()) fail(expr.position, "{}", complaint);
  reporter_.warning(Warning::IntConversion, expr.position, complaint);
  return left;
}

Expr* OperatorChecker::checkAssignment(Expr* expr) {
  expr->left = expressions().check(expr->left);
  if (features_.constIsConstant) context_.constantArguments->noteWrite(*expr->left);
  if (expr->left->type->isTensor()) return TensorChecker(context_).checkAssignment(expr);
  requireModifiable(*expr->left, expr->position, spellOperator(*expr));
  expr->right = expressions().value(expr->right);
  expr->hasEffects = true;
  const Type* left = expr->type = expr->left->type->unqualified;
  const Type* right = expr->right->type;
  if (expr->op == Operator::None) {
    expr->right = conversions().convertAsIfAssigned(expr->right, left, {"the assigned value"});
  } else if (left->isPointer() && isAdditive(expr->op) && right->isInteger()) {
    requireSteppable(left, expr->position);
    expr->operationType = left;
  } else {
    requireOperands(*expr, left, right);
    left = conversions().operandType(*expr->left);
    expr->operationType = isShift(expr->op) ? types_.promoted(left) : conversions().commonArithmeticType(left, right);
    expr->right = convertOperand(expr->right, isShift(expr->op) ? types_.promoted(right) : expr->operationType);
  }
  return expr;
}

void OperatorChecker::requireModifiable(const Expr& target, Position position, std::string_view what) {
  const Type* type = target.type;
  if (!type->isTensor()) SubsetChecker(context_).requireNumber(target);
  const Symbol* symbol = subscriptedSymbol(target);
  if (symbol && symbol->name && (type->isConst() || symbol->kind == Symbol::Kind::Constant)) {
    std::string_view part = target.kind == ExprKind::Name ? "" : "an element of ";
    failWithEarlier(position, fmt::format("{}'{}' is constant, and cannot be changed", part, symbol->name->text),
                    *symbol);
  }
  if (!target.isLvalue || (!features_.pointers && !symbol)) {
    fail(position, "'{}' needs something that can be changed, such as a variable or an element", what);
  }
  if (type->isArray() && !type->isTensor()) fail(position, "an array cannot be changed as a whole");
  if (!type->isComplete()) fail(position, "'{}' has no size, so it cannot be changed", spell(type));
  if (type->deepQualifiers() & constQualifier) {
    fail(position, "this '{}' {} const, and cannot be changed", spell(type),
         type->isConst() ? "is" : "has a member that is");
  }
}

}  // namespace frontend
