#include "frontend/sema/expressions/tensors.h"

#include "frontend/ast/limits.h"
#include "frontend/sema/expressions/conversions.h"
#include "frontend/sema/expressions/expressions.h"
#include "frontend/sema/expressions/operators.h"

namespace frontend {
namespace {

bool haveOneShape(const Type* first, const Type* second) {
  for (; first->isArray() && second->isArray(); first = first->element, second = second->element) {
    if (first->length != second->length) return false;
  }
  return first->isArray() == second->isArray();
}

bool isMatrix(const Type* type) {
  return type->isTensor() && type->depth == 2;
}

}  // namespace

bool TensorChecker::handles(const Expr& expr) {
  return expr.op == Operator::MatrixProduct || expr.left->type->isTensor() ||
         (expr.right && expr.right->type->isTensor());
}

const Type* TensorChecker::withElement(const Type* shape, const Type* element) {
  if (!shape->isArray()) return types_.qualified(element->unqualified, tensorQualifier);
  return types_.arrayOf(withElement(shape->element, element), shape->length);
}

Expr* TensorChecker::convertElements(Expr* operand, const Type* element) {
  if (!operand->type->isTensor()) return conversions().convert(operand, element);
  if (operand->type->innermost()->kind == element->kind) return operand;
  return conversions().wrap(ExprKind::Convert, operand, withElement(operand->type, element));
}

Expr* TensorChecker::checkOperator(Expr* expr) {
  Operator op = expr->op;
  const Type* left = expr->left->type;
  const Type* right = expr->right ? expr->right->type : left;
  bool isArithmetic =
      (op >= Operator::Multiply && op <= Operator::Subtract) || op == Operator::Plus || op == Operator::Negate;
  if (!isArithmetic && op != Operator::MatrixProduct) {
    fail(expr->position, "'{}' works on single numbers, not on '{}'", spell(op),
         spell(left->isTensor() ? left : right));
  }
  OperatorChecker(context_).requireOperands(*expr, left->innermost(), right->innermost());
  const Type* element = types_.commonReal(left->innermost(), right->innermost());
  if (op == Operator::MatrixProduct) {
    expr->type = productType(*expr, element);
  } else if (left->isTensor() && right->isTensor() && !haveOneShape(left, right)) {
    fail(expr->position, "'{}' needs tensors of one shape, but gets '{}' and '{}'", spell(op), spell(left),
         spell(right));
  } else {
    expr->type = withElement(left->isTensor() ? left : right, element);
  }
  expr->left = convertElements(expr->left, element);
  if (expr->right) expr->right = convertElements(expr->right, element);
  return expr;
}

const Type* TensorChecker::productType(const Expr& expr, const Type* element) {
  const Type* left = expr.left->type;
  const Type* right = expr.right->type;
  if (!isMatrix(left) || !isMatrix(right) || left->element->length != right->length) {
    fail(expr.position, "'@' multiplies a tensor [M][K] by a tensor [K][N], but gets '{}' and '{}'", spell(left),
         spell(right));
  }
  if (right->element->size() != 0 && left->length > limits::objectBytes / right->element->size()) {
    fail(expr.position, "this product would take more than {} bytes, just under 2 GiB", limits::objectBytes);
  }
  return types_.arrayOf(withElement(right->element, element), left->length);
}

Expr* TensorChecker::convertFor(Expr* value, const Type* type, Position position) {
  if (value->type->isTensor() && !haveOneShape(value->type, type)) {
    fail(position, "this value is '{}', but must have the shape of '{}'", spell(value->type), spell(type));
  }
  return convertElements(value, type->innermost());
}

Expr* TensorChecker::checkAssignment(Expr* expr) {
  if (expr->op != Operator::None) fail(expr->position, "a tensor takes only '='; write 't = t {} x'", spell(expr->op));
  OperatorChecker(context_).requireModifiable(*expr->left, expr->position, "=");
  expr->right = convertFor(expressions().valueOrTensor(expr->right), expr->left->type, expr->position);
  expr->type = expr->left->type;
  expr->hasEffects = true;
  return expr;
}

Expr* TensorChecker::checkResult(Expr* value) {
  Symbol& function = *context_.function;
  value = expressions().valueOrTensor(value);
  if (!value->type->isTensor()) {
    fail(value->position, "'{}' returns a tensor, but this is '{}'", function.name->text, spell(value->type));
  }
  const Type* result = function.type->element;
  if (!result->isArray()) {
    result = withElement(value->type, result);
    function.type = types_.function(result, function.type->parameters);
  }
  return convertFor(value, result, value->position);
}

}  // namespace frontend
