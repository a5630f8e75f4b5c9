#include "midend/ir/evaluate.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace ir {
namespace {

__extension__ using Wide = __int128;
__extension__ using UnsignedWide = unsigned __int128;

std::optional<int64_t> divide(Op op, Type type, int64_t left, int64_t right) {
  if (right == 0) return std::nullopt;
  if (op == Op::UDiv) return asUnsigned(type, left) / asUnsigned(type, right);
  if (op == Op::URem) return asUnsigned(type, left) % asUnsigned(type, right);
  if (left == signedMin(type) && right == -1) return std::nullopt;
  return op == Op::SDiv ? left / right : left % right;
}

std::optional<int64_t> shift(Op op, Type type, int64_t value, uint64_t count) {
  if (count >= type.bits()) return std::nullopt;
  if (op == Op::AShr) return value >> count;
  return op == Op::Shl ? asUnsigned(type, value) << count : asUnsigned(type, value) >> count;
}

std::optional<int64_t> integerBinary(Op op, Type type, int64_t left, int64_t right) {
  uint64_t a = asUnsigned(type, left);
  uint64_t b = asUnsigned(type, right);
  switch (op) {
    case Op::Add: return a + b;
    case Op::Sub: return a - b;
    case Op::Mul: return a * b;
    case Op::And: return a & b;
    case Op::Or: return a | b;
    case Op::Xor: return a ^ b;
    case Op::SMulHigh: return static_cast<int64_t>(Wide{left} * right >> type.bits());
    case Op::UMulHigh: return static_cast<int64_t>(UnsignedWide{a} * b >> type.bits());
    case Op::SMin: return std::min(left, right);
    case Op::SMax: return std::max(left, right);
    case Op::UMin: return std::min(a, b);
    case Op::UMax: return std::max(a, b);
    default: return isShift(op) ? shift(op, type, left, b) : divide(op, type, left, right);
  }
}

/// A double holds more than twice a float's digits, so rounding its result again gives the right float.
double floatBinary(Op op, double left, double right) {
  switch (op) {
    case Op::FAdd: return left + right;
    case Op::FSub: return left - right;
    case Op::FMul: return left * right;
    default: return left / right;
  }
}

/// Converts in one step: going through a double would round twice.
template <typename Integer>
int64_t integerToFloat(Type to, Integer value) {
  return floatToBits(to, to == f32 ? static_cast<float>(value) : static_cast<double>(value));
}

std::optional<int64_t> floatToInteger(double value, Type to, bool isSigned) {
  double whole = std::trunc(value);
  double limit = std::ldexp(1.0, static_cast<int>(to.bits()) - (isSigned ? 1 : 0));
  if (!(whole < limit && whole >= (isSigned ? -limit : 0))) return std::nullopt;
  return wrapTo(to, isSigned ? static_cast<int64_t>(whole) : static_cast<int64_t>(static_cast<uint64_t>(whole)));
}

template <typename Number>
bool compare(Predicate predicate, Number left, Number right) {
  switch (predicate) {
    case Predicate::Eq: return left == right;
    case Predicate::Ne: return left != right;
    case Predicate::Lt:
    case Predicate::ULt: return left < right;
    case Predicate::Le:
    case Predicate::ULe: return left <= right;
    case Predicate::Gt:
    case Predicate::UGt: return left > right;
    default: return left >= right;
  }
}

}  // namespace

int64_t floatToBits(Type type, double value) {
  return type.scalar() == f32 ? std::bit_cast<int32_t>(static_cast<float>(value)) : std::bit_cast<int64_t>(value);
}

double bitsToFloat(Type type, int64_t bits) {
  return type.scalar() == f32 ? std::bit_cast<float>(static_cast<int32_t>(bits)) : std::bit_cast<double>(bits);
}

WideBits widenFloat(Type type, double value) {
  constexpr int bias = 16383;
  constexpr uint64_t leadingOne = uint64_t{1} << 63;
  uint64_t significand = 0;  // With its leading one written out, as f80 has it.
  uint64_t signAndExponent = std::signbit(value) ? 0x8000 : 0;
  if (!std::isfinite(value)) {
    significand = leadingOne | std::bit_cast<uint64_t>(value) << 11;
    signAndExponent |= 0x7fff;
  } else if (value != 0) {
    int exponent = 0;
    significand = static_cast<uint64_t>(std::ldexp(std::frexp(std::fabs(value), &exponent), 64));
    signAndExponent |= exponent - 1 + bias;
  }
  if (type == f80) return {significand, signAndExponent};
  uint64_t fraction = significand << 1;
  return {fraction << 48, signAndExponent << 48 | fraction >> 16};
}

std::optional<int64_t> evaluateBinary(Op op, Type type, int64_t left, int64_t right) {
  if (type.isFloat()) return floatToBits(type, floatBinary(op, bitsToFloat(type, left), bitsToFloat(type, right)));
  std::optional<int64_t> result = integerBinary(op, type, wrapTo(type, left), wrapTo(type, right));
  if (!result) return std::nullopt;
  return wrapTo(type, *result);
}

int64_t evaluateUnary(Op op, Type type, int64_t operand) {
  operand = wrapTo(type, operand);
  uint64_t bits = asUnsigned(type, operand);
  unsigned unused = 64 - type.bits();
  switch (op) {
    case Op::FNeg: return operand ^ signedMin(type);
    case Op::FAbs: return operand & signedMax(type);
    case Op::Sqrt: return floatToBits(type, std::sqrt(bitsToFloat(type, operand)));
    case Op::Floor: return floatToBits(type, std::floor(bitsToFloat(type, operand)));
    case Op::Ceil: return floatToBits(type, std::ceil(bitsToFloat(type, operand)));
    case Op::RoundToZero: return floatToBits(type, std::trunc(bitsToFloat(type, operand)));
    case Op::CountLeadingZeros: return std::countl_zero(bits) - unused;
    case Op::CountTrailingZeros: return std::min<int64_t>(std::countr_zero(bits), type.bits());
    case Op::PopulationCount: return std::popcount(bits);
    case Op::ByteSwap: return static_cast<int64_t>(__builtin_bswap64(bits)) >> unused;
    default: return operand < 0 && operand != signedMin(type) ? -operand : operand;
  }
}

std::optional<int64_t> evaluateConversion(Op op, Type from, Type to, int64_t operand) {
  operand = wrapTo(from, operand);
  switch (op) {
    case Op::ZExt: return static_cast<int64_t>(asUnsigned(from, operand));
    case Op::FpTrunc:
    case Op::FpExt: return floatToBits(to, bitsToFloat(from, operand));
    case Op::SiToFp: return integerToFloat(to.scalar(), operand);
    case Op::UiToFp: return integerToFloat(to.scalar(), asUnsigned(from, operand));
    case Op::FpToSi:
    case Op::FpToUi: return floatToInteger(bitsToFloat(from, operand), to, op == Op::FpToSi);
    default: return wrapTo(to, operand);
  }
}

bool evaluateCompare(Predicate predicate, Type type, int64_t left, int64_t right) {
  if (type.isFloat()) return compare(predicate, bitsToFloat(type, left), bitsToFloat(type, right));
  if (isUnsigned(predicate)) return compare(predicate, asUnsigned(type, left), asUnsigned(type, right));
  return compare(predicate, wrapTo(type, left), wrapTo(type, right));
}

}  // namespace ir
