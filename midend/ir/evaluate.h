#pragma once

#include <cstdint>
#include <optional>

#include "midend/ir/op.h"
#include "midend/ir/type.h"

/// The one constant evaluator, shared by the front end and the optimiser.
///
/// A constant of any scalar type but f80 and f128 is its bits, sign-extended to 64. An operation gives nothing where
/// its result is undefined: division by zero, MIN / -1, a shift out of range, or a float too large for an integer.
namespace ir {

/// The low bits that `type` has, sign-extended.
constexpr int64_t wrapTo(Type type, int64_t bits) {
  unsigned unused = 64 - type.bits();
  return static_cast<int64_t>(static_cast<uint64_t>(bits) << unused) >> unused;
}
/// The low bits that `type` has, zero-extended.
constexpr uint64_t asUnsigned(Type type, int64_t bits) {
  return static_cast<uint64_t>(bits) & (UINT64_MAX >> (64 - type.bits()));
}
constexpr int64_t signedMin(Type type) {
  return INT64_MIN >> (64 - type.bits());
}
constexpr int64_t signedMax(Type type) {
  return ~signedMin(type);
}

/// Rounds if the type is f32.
int64_t floatToBits(Type type, double value);
double bitsToFloat(Type type, int64_t bits);
/// The same number as an f80 or an f128.
WideBits widenFloat(Type type, double value);

std::optional<int64_t> evaluateBinary(Op op, Type type, int64_t left, int64_t right);
int64_t evaluateUnary(Op op, Type type, int64_t operand);
std::optional<int64_t> evaluateConversion(Op op, Type from, Type to, int64_t operand);
/// `type` is that of the operands: integer, pointer or float.
bool evaluateCompare(Predicate predicate, Type type, int64_t left, int64_t right);

}  // namespace ir
