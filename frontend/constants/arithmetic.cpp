// C's operators and conversions on constants.

#include "frontend/ast/ir_equivalents.h"
#include "frontend/constants/constants.h"
#include "frontend/constants/wide_numbers.h"
#include "midend/ir/evaluate.h"

namespace frontend {
namespace {

constexpr Bits leastInt128 = static_cast<Bits>(UnsignedBits{1} << 127);

bool isWide(const Type* type) {
  return type->size() > sizeof(int64_t);
}

bool holds(Operator op, std::partial_ordering order) {
  switch (op) {
    case Operator::Less: return std::is_lt(order);
    case Operator::LessEqual: return std::is_lteq(order);
    case Operator::Greater: return std::is_gt(order);
    case Operator::GreaterEqual: return std::is_gteq(order);
    case Operator::Equal: return std::is_eq(order);
    default: return std::is_neq(order);
  }
}

std::optional<Bits> evaluateInt128(Operator op, bool isSigned, Bits left, Bits right) {
  auto a = static_cast<UnsignedBits>(left);
  auto b = static_cast<UnsignedBits>(right);
  if (isComparison(op)) return holds(op, isSigned ? left <=> right : a <=> b);
  bool divides = op == Operator::Divide || op == Operator::Remainder;
  if (divides && (right == 0 || (isSigned && left == leastInt128 && right == -1))) return std::nullopt;
  switch (op) {
    case Operator::Add: return a + b;
    case Operator::Subtract: return a - b;
    case Operator::Multiply: return a * b;
    case Operator::Divide: return isSigned ? left / right : static_cast<Bits>(a / b);
    case Operator::Remainder: return isSigned ? left % right : static_cast<Bits>(a % b);
    case Operator::ShiftLeft: return a << b;
    case Operator::ShiftRight: return isSigned ? left >> b : static_cast<Bits>(a >> b);
    case Operator::BitAnd: return a & b;
    case Operator::BitOr: return a | b;
    default: return a ^ b;
  }
}

}  // namespace

Bits wrapTo(const Type* type, Bits bits) {
  unsigned unused = 8 * (sizeof(Bits) - type->size());
  return static_cast<Bits>(static_cast<UnsignedBits>(bits) << unused) >> unused;
}

Bits integerValue(Bits bits, const Type* type) {
  if (type->isSigned() || isWide(type)) return bits;
  return bits & ((Bits{1} << 8 * type->size()) - 1);
}

bool isTrue(Bits bits, const Type* type) {
  return (type->isFloating() ? bits & ~signMask(type) : bits) != 0;
}

std::optional<Bits> convertConstant(Bits bits, const Type* from, const Type* to) {
  if (to->isBool()) return isTrue(bits, from);
  if (!from->isFloating() && !to->isFloating()) return wrapTo(to, integerValue(bits, from));
  if (from->kind == to->kind) return bits;
  if (isWide(from) || isWide(to)) return convertExactly(bits, from, to);
  return ir::evaluateConversion(irConversion(from, to), irType(from), irType(to), static_cast<int64_t>(bits));
}

std::optional<Bits> evaluateUnary(Operator op, const Type* type, Bits operand) {
  switch (op) {
    case Operator::Not: return !isTrue(operand, type);
    case Operator::Complement: return ~operand;
    case Operator::Negate:
      return type->isFloating() ? operand ^ signMask(type) : evaluateBinary(Operator::Subtract, type, 0, operand);
    default: return operand;
  }
}

std::optional<Bits> evaluateBinary(Operator op, const Type* type, Bits left, Bits right) {
  if (isShift(op) && static_cast<UnsignedBits>(right) >= 8 * type->size()) return std::nullopt;
  if (type->isInt128()) return evaluateInt128(op, type->isSigned(), left, right);
  if (isWide(type)) {
    return isComparison(op) ? holds(op, compareExactly(type, left, right)) : computeExactly(op, type, left, right);
  }
  auto a = static_cast<int64_t>(left);
  auto b = static_cast<int64_t>(right);
  if (isComparison(op)) return ir::evaluateCompare(irPredicate(op, type), irType(type), a, b);
  return ir::evaluateBinary(irOp(op, type), irType(type), a, b);
}

}  // namespace frontend
