#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace ir {

/// What a Value is or does. Arithmetic, comparisons, conversions and Select also work lane by lane on vectors.
enum class Op : uint8_t {
  // Leaves. They are in no block, and are available everywhere in their function.
  Const,   ///< `number` holds the bits, sign-extended (so i1 true is -1). A vector has them in every lane.
  Param,   ///< `number` is its position.
  Slot,    ///< The address of `number` bytes of stack, aligned to `alignment`. Their first contents are unspecified.
  Symbol,  ///< The address of `symbol`.

  // Two integer operands of the result's type. Results wrap.
  Add,
  Sub,
  Mul,
  SDiv,  ///< The four divisions may trap on a zero divisor, and the signed ones on MIN / -1.
  UDiv,
  SRem,
  URem,
  And,
  Or,
  Xor,
  Shl,  ///< A shift by the width or more gives an unspecified value, and does not trap.
  LShr,
  AShr,
  SMulHigh,  ///< The upper half of the double-width product.
  UMulHigh,
  SMin,
  SMax,
  UMin,
  UMax,

  // Two IEEE operands of the result's type.
  FAdd,
  FSub,
  FMul,
  FDiv,

  // One operand of the result's type.
  Abs,  ///< Of MIN, is MIN.
  FNeg,
  FAbs,

  // Conversions.
  Trunc,
  ZExt,
  SExt,
  FpTrunc,
  FpExt,
  SiToFp,  ///< The integer side of these four is i32 or i64.
  UiToFp,
  FpToSi,  ///< Out of range, gives an unspecified value and does not trap.
  FpToUi,
  Bitcast,   ///< Between an integer and a float type of one size.
  PtrToInt,  ///< To i64.
  IntToPtr,  ///< From i64.

  ICmp,    ///< (left, right) by `predicate`; integers or pointers. The result is of comparisonType.
  FCmp,    ///< Likewise for floats.
  Select,  ///< (condition, ifTrue, ifFalse). For vectors the condition is a mask of comparisonType.
  Phi,     ///< operand(i) comes from incomingBlock(i). One entry for each distinct predecessor.

  /// (base, index...): base + the sum of sext(index i) * dimension(i).stride + `number`. Indices are i32 or i64.
  /// The result points into the same object as the base. An access through it is taken to be in bounds, and an i32
  /// index that overflowed on the way is taken to have come out below 2^30 in size.
  Address,
  Load,   ///< (address). No alignment is promised, for scalars or vectors. Never i1.
  Store,  ///< (address, value).
  Fill,   ///< (address, i32 byte, i64 size), as memset.
  Copy,   ///< (destination, source, i64 size), as memcpy; the two may also be exactly equal.
  /// (callee, argument...) by `signature`, which lists the actual arguments. The value is the first result, if any.
  Call,
  Result,   ///< (producer): result `number` (1 or more) of a Call or LoadInterleaved, which it directly follows.
  VaStart,  ///< (address): sets up the target's va_list there.

  // Vectors.
  Splat,    ///< (scalar) in every lane.
  Iota,     ///< The integers 0, 1, 2 and so on.
  Extract,  ///< (vector): lane `number`.
  Insert,   ///< (vector, scalar): the vector with lane `number` replaced.
  Reverse,  ///< (vector) with its lanes in the opposite order.
  Reduce,   ///< (vector): its lanes combined by `reduction`: Add, Mul, And, Or, Xor or a minimum or maximum.
  /// (address): reads `number` (2 to 4) vectors' worth; lane i of result k is element i * number + k.
  LoadInterleaved,
  StoreInterleaved,  ///< (address, vector...): the inverse.

  // Terminators.
  Jump,
  Branch,  ///< (i1 condition) to successor 0 if true, else to successor 1; see `hint`.
  Switch,  ///< (i32 or i64 value) to successor i + 1 if it equals caseValue(i), else to successor 0.
  Return,  ///< (result...).
  Unreachable,
};

constexpr bool isLeaf(Op op) {
  return op <= Op::Symbol;
}
constexpr bool isIntegerBinary(Op op) {
  return op >= Op::Add && op <= Op::UMax;
}
constexpr bool isBinary(Op op) {
  return op >= Op::Add && op <= Op::FDiv;
}
constexpr bool isUnary(Op op) {
  return op >= Op::Abs && op <= Op::FAbs;
}
constexpr bool isConversion(Op op) {
  return op >= Op::Trunc && op <= Op::IntToPtr;
}
constexpr bool isCompare(Op op) {
  return op == Op::ICmp || op == Op::FCmp;
}
constexpr bool isDivision(Op op) {
  return op >= Op::SDiv && op <= Op::URem;
}
constexpr bool isSignedDivision(Op op) {
  return op == Op::SDiv || op == Op::SRem;
}
constexpr bool isRemainder(Op op) {
  return op == Op::SRem || op == Op::URem;
}
constexpr bool isExtension(Op op) {
  return op == Op::ZExt || op == Op::SExt;
}
constexpr bool isShift(Op op) {
  return op >= Op::Shl && op <= Op::AShr;
}
constexpr bool isMinMax(Op op) {
  return op >= Op::SMin && op <= Op::UMax;
}
constexpr bool isTerminator(Op op) {
  return op >= Op::Jump;
}
/// Integer operations that may be regrouped and reordered freely.
constexpr bool isAssociative(Op op) {
  return op == Op::Add || op == Op::Mul || op == Op::And || op == Op::Or || op == Op::Xor || isMinMax(op);
}
constexpr bool isCommutative(Op op) {
  return isAssociative(op) || op == Op::SMulHigh || op == Op::UMulHigh || op == Op::FAdd || op == Op::FMul;
}

/// FCmp uses the first six. As in C, they are false if an operand is NaN, except that Ne is true.
enum class Predicate : uint8_t { Eq, Ne, Lt, Le, Gt, Ge, ULt, ULe, UGt, UGe };

constexpr bool isEquality(Predicate predicate) {
  return predicate <= Predicate::Ne;
}
constexpr bool isUnsigned(Predicate predicate) {
  return predicate >= Predicate::ULt;
}
/// The predicate that gives the same answer with the operands exchanged.
Predicate swapped(Predicate predicate);
/// The predicate that gives the opposite answer. For floats that holds only of Eq and Ne.
Predicate inverted(Predicate predicate);

/// Whether a Branch is known to go nearly always, or nearly never, to successor 0.
enum class Hint : uint8_t { None, Likely, Unlikely };

std::string_view nameOf(Op op);
std::string_view nameOf(Predicate predicate);
std::optional<Op> opNamed(std::string_view name);
std::optional<Predicate> predicateNamed(std::string_view name);

}  // namespace ir
