// Arithmetic, assignments and conversions.

#include <bit>

#include "frontend/ast/ir_equivalents.h"
#include "frontend/irgen/atomic_object.h"
#include "frontend/irgen/bit_fields.h"
#include "frontend/irgen/builtins.h"
#include "frontend/irgen/function_generator.h"
#include "frontend/irgen/pairs.h"
#include "frontend/irgen/tensors.h"
#include "support/errors.h"

namespace frontend {

using ir::Op;

ir::Value* FunctionGenerator::value(const Expr& expr) {
  if (expr.isConstant) return emit_.constantOf(expr.type, expr.bits);
  if (isTensorOperation(expr)) return generateTensor(*this, expr);
  switch (expr.kind) {
    case ExprKind::Name:
    case ExprKind::Dereference:
    case ExprKind::Index:
    case ExprKind::Member:
    case ExprKind::CompoundLiteral: return load(place(expr), expr);
    case ExprKind::AddressOf:
    case ExprKind::Decay: return addressOf(*expr.left);
    case ExprKind::Unary: {
      if (expr.op == Operator::Not) return builder_.convert(Op::ZExt, truth(expr), ir::i32);
      Operand inner = operand(*expr.left);
      locate(expr.position);
      return applyUnary(emit_, expr.op, inner);
    }
    case ExprKind::Binary: return binary(expr);
    case ExprKind::Logical: return logical(expr);
    case ExprKind::Conditional: return conditional(expr);
    case ExprKind::Comma: discard(*expr.left); return value(*expr.right);
    case ExprKind::Assign:
    case ExprKind::PreIncrement:
    case ExprKind::PostIncrement: return assignment(expr);
    case ExprKind::MakeComplex: return holdPair(emit_, expr.type, {value(*expr.left), value(*expr.right)});
    case ExprKind::Call: return call(expr);
    case ExprKind::Builtin: return generateBuiltin(*this, expr);
    case ExprKind::Cast:
    case ExprKind::Convert:
      if (!expr.type->isVoid()) return convert(operand(*expr.left), expr.type, expr.position);
      discard(*expr.left);
      return nullptr;
    case ExprKind::Statements: return statementExpression(expr);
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
  emit_.continueIn(after);
}

ir::Value* FunctionGenerator::binary(const Expr& expr) {
  if (isComparison(expr.op)) return builder_.convert(Op::ZExt, truth(expr), ir::i32);
  Operand left = operand(*expr.left);
  Operand right = operand(*expr.right);
  locate(expr.position);
  if (left.type->isPointer() && right.type->isPointer()) return pointerDistance(left, right);
  if (right.type->isPointer()) std::swap(left, right);
  return left.type->isPointer() ? stepPointer(left, expr.op, right) : arithmetic(expr, expr.type, left, right);
}

ir::Value* FunctionGenerator::pointerDistance(Operand left, Operand right) {
  ir::Value* end = emit_.asInteger(left.value);
  ir::Value* bytes = builder_.binary(Op::Sub, end, emit_.asInteger(right.value));
  uint64_t size = left.type->element->size();
  // The division is exact, so a shift needs no rounding.
  if (std::has_single_bit(size)) return builder_.binaryWith(Op::AShr, bytes, std::countr_zero(size));
  return builder_.binary(Op::SDiv, bytes, sizeOf(left.type->element));
}

ir::Value* FunctionGenerator::arithmetic(const Expr& expr, const Type* type, Operand left, Operand right) {
  if (isChecked() && type->isInteger()) checkOperands(expr, left, right);
  return applyBinary(emit_, expr.op, type, left, right);
}

/// In `a op= b`, the old value is read after `b`: C makes the read and the write one step.
ir::Value* FunctionGenerator::assignment(const Expr& expr) {
  const Expr& target = *expr.left;
  const Type* type = target.type;
  Place where = place(target);
  Operand right = operand(*expr.right);
  locate(expr.position);
  checkWritable(where.bounds, target);
  if (expr.op != Operator::None && type->isAtomic()) return atomicUpdate(expr, where, right);

  ir::Value* old = nullptr;
  ir::Value* updated = right.value;
  if (expr.op != Operator::None) {
    old = load(where, target);
    updated = updatedValue(expr, old, right);
  }
  store(where, updated);
  if (expr.kind == ExprKind::PostIncrement) return old;
  if (where.field.width != 0) return narrowToBitField(emit_, type, where.field, updated);
  return type->isRecord() && !type->hasVolatilePart() && !type->isAtomic() ? where.address : updated;
}

ir::Value* FunctionGenerator::updatedValue(const Expr& expr, ir::Value* old, Operand right) {
  const Type* target = expr.left->type;
  if (target->isPointer()) return stepPointer({old, target}, expr.op, right);
  const Type* type = expr.operationType;
  const Type* leftType = target->isComplex() ? type : type->real();
  ir::Value* result = arithmetic(expr, type, {convert({old, target}, leftType, expr.position), leftType}, right);
  return convert({result, type}, target, expr.position);
}

ir::Value* FunctionGenerator::atomicUpdate(const Expr& expr, const Place& where, Operand right) {
  AtomicObject object(emit_, where.address, where.type);
  AtomicObject::Change change = AtomicObject::canFetch(expr.op, where.type) && right.type->isInteger()
                                    ? object.fetch(expr.op, convertScalar(emit_, right, where.type))
                                    : object.update([&](ir::Value* old) { return updatedValue(expr, old, right); });
  return expr.kind == ExprKind::PostIncrement ? change.old : change.updated;
}

ir::Value* FunctionGenerator::convert(Operand operand, const Type* to, Position position) {
  if (isChecked() && operand.type->isFloating() && to->isInteger() && !to->isBool()) {
    checkConversion(operand, to, position);
  }
  return convertScalar(emit_, operand, to);
}

}  // namespace frontend
