// Arithmetic, assignments and conversions.

#include <bit>

#include "frontend/ast/ir_equivalents.h"
#include "frontend/irgen/function_generator.h"
#include "support/errors.h"

namespace frontend {

using ir::Op;

/// Null for a void expression.
ir::Value* FunctionGenerator::value(const Expr& expr) {
  if (expr.isConstant) return constant(irType(expr.type), expr.bits);
  switch (expr.kind) {
    case ExprKind::Name:
    case ExprKind::Dereference:
    case ExprKind::Index:
    case ExprKind::Member:
    case ExprKind::CompoundLiteral: return load(place(expr), expr);
    case ExprKind::AddressOf:
    case ExprKind::Decay: return addressOf(*expr.left);
    case ExprKind::Unary: return unary(expr);
    case ExprKind::Binary: return binary(expr);
    case ExprKind::Logical: return logical(expr);
    case ExprKind::Conditional: return conditional(expr);
    case ExprKind::Comma: discard(*expr.left); return value(*expr.right);
    case ExprKind::Assign:
    case ExprKind::PreIncrement:
    case ExprKind::PostIncrement: return assignment(expr);
    case ExprKind::Call: return call(expr);
    case ExprKind::Cast:
    case ExprKind::Convert:
      if (!expr.type->isVoid()) return convert(value(*expr.left), expr.left->type, expr.type, expr.position);
      discard(*expr.left);
      return nullptr;
    case ExprKind::VaStart: builder_.make(Op::VaStart, ir::voidType, {value(*expr.left)}); return nullptr;
    case ExprKind::VaArg: return variadicArgument(expr);
    default: support::internalError("this kind of expression has no value");
  }
}

void FunctionGenerator::discard(const Expr& expr) {
  if (expr.kind != ExprKind::Logical || expr.isConstant) {
    value(expr);
    return;
  }
  ir::Block* right = function_.createBlock();
  ir::Block* after = function_.createBlock();
  bool isAnd = expr.op == Operator::And;
  branchOn(*expr.left, isAnd ? right : after, isAnd ? after : right);
  builder_.moveToEnd(right);
  discard(*expr.right);
  continueIn(after);
}

ir::Value* FunctionGenerator::unary(const Expr& expr) {
  if (expr.op == Operator::Not) return builder_.convert(Op::ZExt, truth(expr), ir::i32);
  ir::Value* operand = value(*expr.left);
  locate(expr.position);
  if (expr.op == Operator::Plus) return operand;
  if (expr.op == Operator::Complement) return builder_.binaryWith(Op::Xor, operand, -1);
  if (operand->type.isFloat()) return builder_.unary(Op::FNeg, operand);
  return builder_.binary(Op::Sub, constant(operand->type, 0), operand);
}

ir::Value* FunctionGenerator::binary(const Expr& expr) {
  if (isComparison(expr.op)) return builder_.convert(Op::ZExt, truth(expr), ir::i32);
  ir::Value* left = value(*expr.left);
  ir::Value* right = value(*expr.right);
  locate(expr.position);
  if (left->type.isPointer() || right->type.isPointer()) return pointerArithmetic(expr, left, right);
  return arithmetic(expr, expr.type, left, right);
}

ir::Value* FunctionGenerator::pointerArithmetic(const Expr& expr, ir::Value* left, ir::Value* right) {
  if (!right->type.isPointer()) return stepPointer(left, expr.type, expr.op, right, expr.right->type);
  if (!left->type.isPointer()) return stepPointer(right, expr.type, expr.op, left, expr.left->type);
  ir::Value* end = builder_.convert(Op::PtrToInt, left, ir::i64);
  ir::Value* bytes = builder_.binary(Op::Sub, end, builder_.convert(Op::PtrToInt, right, ir::i64));
  uint64_t size = expr.left->type->element->size();
  // The division is exact, so a shift needs no rounding.
  if (std::has_single_bit(size)) return builder_.binaryWith(Op::AShr, bytes, std::countr_zero(size));
  return builder_.binary(Op::SDiv, bytes, byteCount(size));
}

ir::Value* FunctionGenerator::arithmetic(const Expr& expr, const Type* type, ir::Value* left, ir::Value* right) {
  if (isChecked() && type->isInteger()) checkOperands(expr, type, left, right);
  if (isShift(expr.op)) right = builder_.resize(right, left->type, false);
  return builder_.binary(irOp(expr.op, type), left, right);
}

/// In `a op= b`, the old value is read after `b`: C makes the read and the write one step.
ir::Value* FunctionGenerator::assignment(const Expr& expr) {
  const Expr& target = *expr.left;
  Place where = place(target);
  ir::Value* right = value(*expr.right);
  locate(expr.position);
  if (expr.op == Operator::None) {
    store(where, target.type, right);
    return target.type->isRecord() && !target.type->hasVolatilePart() ? where.address : right;
  }
  ir::Value* old = load(where, target);
  ir::Value* updated = nullptr;
  if (target.type->isPointer()) {
    updated = stepPointer(old, target.type, expr.op, right, expr.right->type);
  } else {
    const Type* type = expr.operationType;
    ir::Value* result = arithmetic(expr, type, convert(old, target.type, type, expr.position), right);
    updated = convert(result, type, target.type, expr.position);
  }
  store(where, target.type, updated);
  return expr.kind == ExprKind::PostIncrement ? old : updated;
}

ir::Value* FunctionGenerator::convert(ir::Value* operand, const Type* from, const Type* to, Position position) {
  ir::Type type = irType(to);
  if (to->isBool() && !from->isBool()) return builder_.convert(Op::ZExt, isNonZero(operand), type);
  if (operand->type == type) return operand;
  if (from->isInteger() && to->isInteger()) return builder_.resize(operand, type, from->isSigned());
  if (from->isInteger()) {
    if (to->isPointer()) {
      return builder_.convert(Op::IntToPtr, builder_.resize(operand, ir::i64, from->isSigned()), type);
    }
    if (from->size() < 4) return builder_.convert(Op::SiToFp, widened(operand, from), type);
  } else if (to->isInteger()) {
    if (from->isPointer()) return builder_.resize(builder_.convert(Op::PtrToInt, operand, ir::i64), type, false);
    if (isChecked()) checkConversion(operand, to, position);
    if (to->size() < 4) return narrowed(builder_.convert(Op::FpToSi, operand, ir::i32), to);
  }
  return builder_.convert(irConversion(from, to), operand, type);
}

}  // namespace frontend
