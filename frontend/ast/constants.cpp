#include "frontend/ast/constants.h"

#include "frontend/ast/ir_equivalents.h"
#include "midend/ir/evaluate.h"

namespace frontend {
namespace {

using Bits = std::optional<int64_t>;

/// An address as an integer. Without a symbol it is a number, which is what makes offsetof a constant.
Bits foldAddress(const Expr& pointer, const Type* to) {
  // Had that integer been a number, the pointer would be constant already.
  if (pointer.kind == ExprKind::Cast && pointer.left->type->isInteger()) return std::nullopt;
  std::optional<ConstantAddress> address = constantAddress(pointer);
  if (!address) return std::nullopt;
  if (to->isBool()) return address->symbol != nullptr || address->offset != 0;
  return address->symbol ? std::nullopt : Bits(ir::wrapTo(irType(to), address->offset));
}

Bits foldConversion(const Expr& operand, const Type* to) {
  if (!to->isScalar()) return std::nullopt;
  if (!operand.isConstant) {
    return operand.type->isPointer() && to->isInteger() ? foldAddress(operand, to) : std::nullopt;
  }
  if (to->isBool()) return isTrue(operand);
  if (!operand.type->isFloating() && !to->isFloating()) return ir::wrapTo(irType(to), integerValue(operand));
  if (irType(operand.type) == irType(to)) return operand.bits;
  return ir::evaluateConversion(irConversion(operand.type, to), irType(operand.type), irType(to), operand.bits);
}

Bits foldUnary(Operator op, const Expr& operand) {
  ir::Type type = irType(operand.type);
  switch (op) {
    case Operator::Not: return !isTrue(operand);
    case Operator::Complement: return ~operand.bits;
    case Operator::Negate:
      if (type.isFloat()) return ir::evaluateUnary(ir::Op::FNeg, type, operand.bits);
      return ir::evaluateBinary(ir::Op::Sub, type, 0, operand.bits);
    default: return operand.bits;
  }
}

Bits foldBinary(Operator op, const Expr& left, const Expr& right) {
  ir::Type type = irType(left.type);
  if (isComparison(op)) return ir::evaluateCompare(irPredicate(op, left.type), type, left.bits, right.bits);
  if (!left.type->isArithmetic() || !right.type->isArithmetic()) return std::nullopt;
  if (isShift(op) && static_cast<uint64_t>(integerValue(right)) >= type.bits()) return std::nullopt;
  return ir::evaluateBinary(irOp(op, left.type), type, left.bits, right.bits);
}

Bits foldDistance(const Expr& left, const Expr& right) {
  std::optional<ConstantAddress> to = constantAddress(left);
  std::optional<ConstantAddress> from = constantAddress(right);
  if (!to || !from || to->symbol != from->symbol) return std::nullopt;
  auto bytes = static_cast<int64_t>(static_cast<uint64_t>(to->offset) - from->offset);
  return bytes / static_cast<int64_t>(left.type->element->size());
}

Bits valueOf(const Expr& expr) {
  return expr.isConstant ? Bits(expr.bits) : std::nullopt;
}

Bits evaluate(const Expr& expr) {
  switch (expr.kind) {
    case ExprKind::Cast:
    case ExprKind::Convert: return foldConversion(*expr.left, expr.type);
    case ExprKind::Unary: return expr.left->isConstant ? foldUnary(expr.op, *expr.left) : std::nullopt;
    case ExprKind::Binary:
      if (expr.op == Operator::Subtract && expr.right->type->isPointer()) return foldDistance(*expr.left, *expr.right);
      if (!expr.left->isConstant || !expr.right->isConstant) return std::nullopt;
      return foldBinary(expr.op, *expr.left, *expr.right);
    case ExprKind::Logical:
      if (!expr.left->isConstant) return std::nullopt;
      if (isTrue(*expr.left) == (expr.op == Operator::Or)) return isTrue(*expr.left);
      return expr.right->isConstant ? Bits(isTrue(*expr.right)) : std::nullopt;
    case ExprKind::Conditional:
      if (!expr.condition->isConstant) return std::nullopt;
      return valueOf(isTrue(*expr.condition) ? *expr.left : *expr.right);
    default: return std::nullopt;
  }
}

std::optional<ConstantAddress> displaced(std::optional<ConstantAddress> address, uint64_t bytes) {
  if (address) address->offset = static_cast<int64_t>(address->offset + bytes);
  return address;
}

std::optional<ConstantAddress> elementAddress(const Expr& pointer, const Expr& index, bool subtracts) {
  if (!index.isConstant) return std::nullopt;
  uint64_t bytes = integerValue(index) * pointer.type->element->size();
  return displaced(constantAddress(pointer), subtracts ? -bytes : bytes);
}

/// `(long)&x + 4`, which the linker can work out as well as it can `&x + 1`.
std::optional<ConstantAddress> integerAddress(const Expr& sum) {
  const Expr& left = *sum.left;
  const Expr& right = *sum.right;
  if (sum.op == Operator::Add && left.isConstant) return displaced(constantAddress(right), left.bits);
  if (!right.isConstant || !right.type->isInteger()) return std::nullopt;
  auto bytes = static_cast<uint64_t>(right.bits);
  if (sum.op == Operator::Add) return displaced(constantAddress(left), bytes);
  return sum.op == Operator::Subtract ? displaced(constantAddress(left), -bytes) : std::nullopt;
}

std::optional<ConstantAddress> addressOfObject(const Expr& object) {
  switch (object.kind) {
    case ExprKind::Name:
    case ExprKind::String:
    case ExprKind::CompoundLiteral:
      if (!object.symbol->isStatic) return std::nullopt;
      return ConstantAddress{object.symbol, 0};
    case ExprKind::Dereference: return constantAddress(*object.left);
    case ExprKind::Member: return displaced(addressOfObject(*object.left), object.offset);
    case ExprKind::Index: return elementAddress(*object.left, *object.right, false);
    default: return std::nullopt;
  }
}

}  // namespace

int64_t integerValue(const Expr& constant) {
  if (constant.type->isSigned()) return constant.bits;
  return static_cast<int64_t>(ir::asUnsigned(irType(constant.type), constant.bits));
}

bool isTrue(const Expr& constant) {
  return ir::evaluateCompare(ir::Predicate::Ne, irType(constant.type), constant.bits, 0);
}

bool isNullPointerConstant(const Expr& expr) {
  if (!expr.isConstant || expr.bits != 0) return false;
  if (expr.type->isInteger()) return true;
  return expr.kind == ExprKind::Cast && expr.type->isPointer() && expr.type->element->isVoid() &&
         expr.type->element->qualifiers == 0 && expr.left->type->isInteger();
}

void fold(Expr& expr) {
  Bits bits = evaluate(expr);
  if (!bits) return;
  expr.isConstant = true;
  expr.bits = *bits;
}

std::optional<ConstantAddress> constantAddress(const Expr& pointer) {
  if (!pointer.type->isScalar() || pointer.type->isFloating() || pointer.type->size() != 8) return std::nullopt;
  if (pointer.isConstant) return ConstantAddress{nullptr, pointer.bits};
  switch (pointer.kind) {
    case ExprKind::AddressOf:
    case ExprKind::Decay: return addressOfObject(*pointer.left);
    case ExprKind::Cast:
    case ExprKind::Convert: return constantAddress(*pointer.left);
    case ExprKind::Binary:
      if (!pointer.type->isPointer()) return integerAddress(pointer);
      if (pointer.right->type->isPointer()) return elementAddress(*pointer.right, *pointer.left, false);
      return elementAddress(*pointer.left, *pointer.right, pointer.op == Operator::Subtract);
    case ExprKind::Conditional:
      if (!pointer.condition->isConstant) return std::nullopt;
      return constantAddress(isTrue(*pointer.condition) ? *pointer.left : *pointer.right);
    default: return std::nullopt;
  }
}

}  // namespace frontend
