// Which real expressions are constants.

#include "frontend/constants/constants.h"

namespace frontend {
namespace {

using Result = std::optional<Bits>;

Result valueOf(const Expr& expr) {
  return expr.isConstant ? Result(expr.bits) : std::nullopt;
}

/// The address of a weak symbol may be null.
Result isNonNull(const Expr& pointer) {
  std::optional<ConstantAddress> address = constantAddress(pointer);
  if (!address || (address->symbol && address->symbol->has(Trait::Weak))) return std::nullopt;
  return address->symbol != nullptr || address->offset != 0;
}

/// An address as an integer. Without a symbol it is a number, which is what makes offsetof a constant.
Result foldAddress(const Expr& pointer, const Type* to) {
  // Had that integer been a number, the pointer would be constant already.
  if (pointer.kind == ExprKind::Cast && pointer.left->type->isInteger()) return std::nullopt;
  if (to->isBool()) return isNonNull(pointer);
  std::optional<ConstantAddress> address = constantAddress(pointer);
  return address && !address->symbol ? Result(wrapTo(to, address->offset)) : std::nullopt;
}

Result truthOf(const Expr& operand) {
  if (operand.isConstant) return isTrue(operand);
  if (operand.type->isPointer()) return isNonNull(operand);
  std::optional<ComplexConstant> number = operand.type->isComplex() ? complexConstant(operand) : std::nullopt;
  if (!number) return std::nullopt;
  return isTrue(number->real, operand.type->part) || isTrue(number->imaginary, operand.type->part);
}

Result foldConversion(const Expr& operand, const Type* to) {
  if (!to->isReal() && !to->isPointer()) return std::nullopt;
  if (operand.isConstant) return convertConstant(operand.bits, operand.type, to);
  if (operand.type->isPointer()) return to->isInteger() ? foldAddress(operand, to) : std::nullopt;
  if (!operand.type->isComplex()) return std::nullopt;
  if (to->isBool()) return truthOf(operand);
  std::optional<ComplexConstant> number = complexConstant(operand);
  return number ? convertConstant(number->real, operand.type->part, to) : std::nullopt;
}

/// Differences and comparisons of addresses.
Result foldPointers(const Expr& expr) {
  std::optional<ConstantAddress> left = constantAddress(*expr.left);
  std::optional<ConstantAddress> right = left ? constantAddress(*expr.right) : std::nullopt;
  if (!right) return std::nullopt;
  if (left->symbol != right->symbol) {
    bool isEquality = expr.op == Operator::Equal || expr.op == Operator::NotEqual;
    if (!isEquality || valueOf(*expr.right) != 0 || !isNonNull(*expr.left)) return std::nullopt;
    return expr.op == Operator::NotEqual;
  }
  if (isComparison(expr.op)) return evaluateBinary(expr.op, expr.left->type, left->offset, right->offset);
  auto step = static_cast<int64_t>(expr.left->type->element->size());
  if (step == 0) return std::nullopt;
  return static_cast<int64_t>(static_cast<uint64_t>(left->offset) - right->offset) / step;
}

Result foldComplexEquality(const Expr& expr) {
  std::optional<ComplexConstant> left = complexConstant(*expr.left);
  std::optional<ComplexConstant> right = left ? complexConstant(*expr.right) : std::nullopt;
  if (!right) return std::nullopt;
  const Type* part = expr.left->type->real();
  bool areEqual = evaluateBinary(Operator::Equal, part, left->real, right->real) == 1 &&
                  evaluateBinary(Operator::Equal, part, left->imaginary, right->imaginary) == 1;
  return areEqual == (expr.op == Operator::Equal);
}

Result foldBinary(const Expr& expr) {
  const Expr& left = *expr.left;
  const Expr& right = *expr.right;
  if (expr.type->isPointer()) return std::nullopt;
  if (left.type->isPointer()) return foldPointers(expr);
  if (left.type->isComplex() || right.type->isComplex()) return foldComplexEquality(expr);
  if (!left.isConstant || !right.isConstant) return std::nullopt;
  return evaluateBinary(expr.op, left.type, left.bits, isShift(expr.op) ? integerValue(right) : right.bits);
}

Result foldLogical(const Expr& expr) {
  Result left = truthOf(*expr.left);
  return !left || (*left != 0) == (expr.op == Operator::Or) ? left : truthOf(*expr.right);
}

Result foldPart(const Expr& expr) {
  std::optional<ComplexConstant> number = expr.left->type->isComplex() ? complexConstant(*expr.left) : std::nullopt;
  if (!number) return std::nullopt;
  return expr.offset == 0 ? number->real : number->imaginary;
}

Result evaluate(const Expr& expr) {
  switch (expr.kind) {
    case ExprKind::Cast:
    case ExprKind::Convert: return foldConversion(*expr.left, expr.type);
    case ExprKind::Unary:
      if (expr.op != Operator::Not) break;
      if (Result truth = truthOf(*expr.left)) return *truth == 0;
      return std::nullopt;
    case ExprKind::Binary: return foldBinary(expr);
    case ExprKind::Logical: return foldLogical(expr);
    case ExprKind::Member: return foldPart(expr);
    case ExprKind::Conditional:
      if (Result truth = truthOf(*expr.condition)) return valueOf(*truth != 0 ? *expr.left : *expr.right);
      return std::nullopt;
    default: return std::nullopt;
  }
  return expr.left->isConstant ? evaluateUnary(expr.op, expr.left->type, expr.left->bits) : std::nullopt;
}

}  // namespace

bool isNullPointerConstant(const Expr& expr) {
  if (!expr.isConstant || expr.bits != 0) return false;
  if (expr.type->isInteger()) return true;
  return expr.kind == ExprKind::Cast && expr.type->isPointer() && expr.type->element->isVoid() &&
         expr.type->element->qualifiers == 0 && expr.left->type->isInteger();
}

void fold(Expr& expr) {
  if (expr.isConstant || expr.type->isComplex() || expr.type->isArray()) return;
  Result bits = evaluate(expr);
  if (!bits) return;
  expr.isConstant = true;
  expr.hasEffects = false;
  expr.bits = *bits;
}

}  // namespace frontend
