// Rules for integer and float arithmetic.
#include <bit>
#include <cmath>

#include "midend/analysis/known_bits.h"
#include "midend/ir/evaluate.h"
#include "midend/scalar/simplify/rules.h"
#include "midend/utils/emit.h"

namespace midend {
namespace {

using namespace ir;

Value* negate(Builder& builder, Value* value) {
  return builder.binary(Op::Sub, builder.constant(value->type, 0), value);
}

bool isSumPart(const Value* value) {
  return value->is(Op::Add) || value->is(Op::Sub) || asScaled(value);
}

/// (a + b) - a => b, and whatever else cancels down to one operation or none.
Value* cancelTerms(Value* sum, Builder& builder) {
  bool mayCancel = isSumPart(sum->operand(0)) || isSumPart(sum->operand(1)) || sum->operand(0) == sum->operand(1);
  if (!mayCancel || sum->operand(1)->isConstant()) return nullptr;
  Linear linear = Linear::of(sum);
  if (linear.isConstant()) return builder.constant(sum->type, linear.constant());
  auto [value, factor] = linear.terms()[0];
  if (linear.terms().size() > 1 || value == sum) return nullptr;
  if (factor == -1) {
    bool isAlreadySo = sum->is(Op::Sub) && sum->operand(0)->isConstant() && sum->operand(1) == value;
    return isAlreadySo ? nullptr : builder.binary(Op::Sub, builder.constant(sum->type, linear.constant()), value);
  }
  if (factor == 1) return emitBinaryWith(builder, Op::Add, value, linear.constant());
  return linear.constant() == 0 ? emitBinaryWith(builder, Op::Mul, value, factor) : nullptr;
}

Value* simplifyAdd(Value* add, Builder& builder) {
  Value* left = add->operand(0);
  Value* right = add->operand(1);
  if (isNegation(right)) return builder.binary(Op::Sub, left, right->operand(1));
  if (right->isConstant() && left->is(Op::Sub) && left->operand(0)->isConstant()) {
    return builder.binary(Op::Sub, emitBinary(builder, Op::Add, left->operand(0), right), left->operand(1));
  }
  if (isNegation(left)) return builder.binary(Op::Sub, right, left->operand(1));
  return cancelTerms(add, builder);
}

Value* simplifySub(Value* sub, Builder& builder) {
  Value* left = sub->operand(0);
  Value* right = sub->operand(1);
  if (right->isConstant()) return emitBinary(builder, Op::Sub, left, right);
  if (isNegation(right)) return builder.binary(Op::Add, left, right->operand(1));
  if (left->isConstant(0) && right->is(Op::Sub)) return builder.binary(Op::Sub, right->operand(1), right->operand(0));
  return cancelTerms(sub, builder);
}

/// For a multiplication or a left shift by a constant.
Value* simplifyScaled(Value* product, Scaled scaled, Builder& builder) {
  auto [operand, factor] = scaled;
  if (factor == 0) return builder.constant(product->type, 0);
  if (factor == -1) return negate(builder, operand);
  if (std::optional<Scaled> inner = asScaled(operand)) {
    return emitBinaryWith(builder, Op::Mul, inner->operand, wrappingMultiply(inner->factor, factor));
  }
  // (x + a) * b => x * b + a * b, which lets the constant reach an address or another sum.
  if (isWithConstant(operand, Op::Add) && operand->hasOneUse()) {
    Value* multiple = emitBinaryWith(builder, Op::Mul, operand->operand(0), factor);
    return emitBinaryWith(builder, Op::Add, multiple, wrappingMultiply(constantOf(operand), factor));
  }
  bool isShiftInDisguise = product->is(Op::Mul) && std::has_single_bit(asUnsigned(product->type, factor));
  return isShiftInDisguise ? emitBinaryWith(builder, Op::Mul, operand, factor) : nullptr;
}

Value* simplifySignedDivision(Value* division, Builder& builder) {
  Value* left = division->operand(0);
  Value* right = division->operand(1);
  bool isQuotient = division->is(Op::SDiv);
  if (isKnownNonNegative(right) && isKnownNonNegative(left)) {
    return builder.binary(isQuotient ? Op::UDiv : Op::URem, left, right);
  }
  if (!isQuotient && left->is(Op::SRem) && left->operand(1) == right) return left;
  if (!right->isConstant()) return nullptr;
  int64_t divisor = right->bits();
  if (divisor == -1) return isQuotient ? negate(builder, left) : builder.constant(left->type, 0);
  if (divisor <= 0) return nullptr;
  auto shift = static_cast<unsigned>(std::countr_zero(magnitude(divisor)));
  if (std::has_single_bit(magnitude(divisor)) && knownTrailingZeros(left) >= shift) {
    return isQuotient ? builder.binaryWith(Op::AShr, left, shift) : builder.constant(left->type, 0);
  }
  if (isQuotient && isWithConstant(left, Op::SDiv) && constantOf(left) > 0 &&
      constantOf(left) <= signedMax(left->type) / divisor) {
    return builder.binaryWith(Op::SDiv, left->operand(0), constantOf(left) * divisor);
  }
  return nullptr;
}

Value* simplifyUnsignedDivision(Value* division, Builder& builder) {
  Value* left = division->operand(0);
  Value* right = division->operand(1);
  if (!right->isConstant() || !std::has_single_bit(asUnsigned(right->type, right->bits()))) return nullptr;
  if (division->is(Op::UDiv)) return emitBinary(builder, Op::UDiv, left, right);
  return builder.binaryWith(Op::And, left, wrappingAdd(right->bits(), -1));
}

Value* simplifyAnd(Value* instruction, Builder& builder) {
  Value* left = instruction->operand(0);
  Value* right = instruction->operand(1);
  if (!right->isConstant()) return combineCompares(instruction, builder);
  uint64_t mayBeSet = asUnsigned(left->type, static_cast<int64_t>(~knownZeros(left)));
  auto mask = static_cast<uint64_t>(right->bits());
  if ((mayBeSet & mask) == 0) return builder.constant(left->type, 0);
  if ((mayBeSet & ~mask) == 0) return left;
  // A remainder by a power of two keeps the low bits.
  if (isWithConstant(left, Op::SRem) && std::has_single_bit(magnitude(constantOf(left))) &&
      mask < magnitude(constantOf(left))) {
    return builder.binary(Op::And, left->operand(0), right);
  }
  for (unsigned i = 0; left->is(Op::Or) && i < 2; ++i) {
    if (asUnsigned(left->type, static_cast<int64_t>(~knownZeros(left->operand(i)) & mask)) == 0) {
      return builder.binary(Op::And, left->operand(1 - i), right);
    }
  }
  return nullptr;
}

Value* simplifyXor(Value* instruction, Builder& builder) {
  Value* left = instruction->operand(0);
  Value* right = instruction->operand(1);
  if (left == right) return builder.constant(left->type, 0);
  if (isNot(instruction) && left->is(Op::ICmp) && left->hasOneUse()) return emitNot(builder, left);
  for (unsigned i = 0; i < 2; ++i) {
    if (left->is(Op::Xor) && left->operand(i) == right) return left->operand(1 - i);
    if (right->is(Op::Xor) && right->operand(i) == left) return right->operand(1 - i);
  }
  return nullptr;
}

Value* simplifyRightShift(Value* shift, Builder& builder) {
  Value* left = shift->operand(0);
  Type type = shift->type;
  if (shift->is(Op::AShr) && isKnownNonNegative(left)) return builder.binary(Op::LShr, left, shift->operand(1));
  if (!shift->operand(1)->isConstant() || asUnsigned(type, constantOf(shift)) >= type.bits()) return nullptr;
  int64_t count = constantOf(shift);
  auto vanishes = [&](const Value* value) {
    return asUnsigned(type, static_cast<int64_t>(~knownZeros(value))) >> count == 0;
  };
  if (vanishes(left)) return builder.constant(type, 0);
  if (isWithConstant(left, shift->op) && asUnsigned(type, constantOf(left)) < type.bits()) {
    return builder.binaryWith(shift->op, left->operand(0),
                              std::min<int64_t>(count + constantOf(left), type.bits() - 1));
  }
  if (shift->is(Op::LShr) && isWithConstant(left, Op::Shl) && constantOf(left) == count) {
    return builder.binaryWith(Op::And, left->operand(0), static_cast<int64_t>(asUnsigned(type, -1) >> count));
  }
  for (unsigned i = 0; left->is(Op::Or) && i < 2; ++i) {
    if (vanishes(left->operand(i))) return builder.binaryWith(shift->op, left->operand(1 - i), count);
  }
  return nullptr;
}

Value* simplifyFloat(Value* instruction, Builder& builder) {
  if (!instruction->operand(1)->isConstant()) return nullptr;
  Value* left = instruction->operand(0);
  Type type = instruction->type;
  double right = bitsToFloat(type, constantOf(instruction));
  if (instruction->is(Op::FAdd)) return right == 0 && std::signbit(right) ? left : nullptr;
  if (instruction->is(Op::FSub)) return right == 0 && !std::signbit(right) ? left : nullptr;
  if (right == 1) return left;
  // The reciprocal of a moderate power of two is exact.
  constexpr int maxExponent = 100;
  int exponent = 0;
  if (instruction->is(Op::FDiv) && std::fabs(std::frexp(right, &exponent)) == 0.5 && std::abs(exponent) < maxExponent) {
    return builder.binary(Op::FMul, left, builder.function().floatConstant(type, 1 / right));
  }
  return nullptr;
}

/// Rules that hold for several integer operations alike.
Value* simplifyAnyInteger(Value* instruction, Builder& builder) {
  Op op = instruction->op;
  Value* left = instruction->operand(0);
  Value* right = instruction->operand(1);
  bool hasIdentity = isAssociative(op) || isShift(op) || op == Op::SDiv || op == Op::UDiv;
  if (hasIdentity && right->isConstant(identityOf(op, left->type))) return left;
  if (left->isConstant(0) && (isShift(op) || isDivision(op))) return left;
  if (op == Op::Or && right->isConstant(-1)) return right;
  if (op == Op::And || op == Op::Or || isMinMax(op)) {
    if (left == right || (left->is(op) && (left->operand(0) == right || left->operand(1) == right))) return left;
  }
  if (isAssociative(op) && right->isConstant() && isWithConstant(left, op)) {
    return emitBinary(builder, op, left->operand(0), emitBinary(builder, op, left->operand(1), right));
  }
  return nullptr;
}

}  // namespace

Value* simplifyBinary(Value* instruction, Builder& builder) {
  if (isCommutative(instruction->op) && instruction->operand(0)->isConstant() &&
      !instruction->operand(1)->isConstant()) {
    instruction->swapOperands();
    return instruction;
  }
  if (instruction->type.isFloat()) return simplifyFloat(instruction, builder);
  if (Value* simpler = simplifyAnyInteger(instruction, builder)) return simpler;
  // The other rules might build an operation that the target has no vector form of.
  if (instruction->type.isVector()) return nullptr;
  if (std::optional<Scaled> scaled = asScaled(instruction)) return simplifyScaled(instruction, *scaled, builder);
  switch (instruction->op) {
    case Op::Add: return simplifyAdd(instruction, builder);
    case Op::Sub: return simplifySub(instruction, builder);
    case Op::SDiv:
    case Op::SRem: return simplifySignedDivision(instruction, builder);
    case Op::UDiv:
    case Op::URem: return simplifyUnsignedDivision(instruction, builder);
    case Op::And: return simplifyAnd(instruction, builder);
    case Op::Or: return combineCompares(instruction, builder);
    case Op::Xor: return simplifyXor(instruction, builder);
    case Op::LShr:
    case Op::AShr: return simplifyRightShift(instruction, builder);
    default: return nullptr;
  }
}

Value* simplifyUnary(Value* instruction, Builder& /*builder*/) {
  Value* operand = instruction->operand(0);
  bool isRepeated = operand->is(instruction->op);
  if (isRepeated && (instruction->is(Op::FNeg) || instruction->is(Op::ByteSwap))) return operand->operand(0);
  if (isRepeated && (instruction->is(Op::Abs) || instruction->is(Op::FAbs))) return operand;
  return instruction->is(Op::Abs) && isKnownNonNegative(operand) ? operand : nullptr;
}

}  // namespace midend
