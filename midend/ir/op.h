#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace ir {

/// What a Value is or does; each has a row in op_table.cpp. Arithmetic, comparisons, conversions and Select also work
/// lane by lane on vectors.
enum class Op : uint8_t {
  // Leaves. They are in no block, and are available everywhere in their function.
  Const,      ///< `bits()`, sign-extended (so i1 true is -1). A vector has them in every lane.
  WideConst,  ///< An f80 or f128 with `wideBits()`. It is no Const, so that nothing takes it for 64 bits.
  Param,      ///< The parameter at `position()`.
  Slot,       ///< The address of `slotBytes()` of stack, aligned to `alignment`. Their first contents are unspecified.
  Symbol,     ///< The address of `symbol`; of a thread-local variable, that of this thread's copy.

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
  Sqrt,  ///< These four take f32 or f64. Of a negative number this gives NaN, and leaves errno alone.
  Floor,
  Ceil,
  RoundToZero,
  CountLeadingZeros,  ///< These four take i32 or i64. The first two give an unspecified value for 0.
  CountTrailingZeros,
  PopulationCount,
  ByteSwap,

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
  Bitcast,   ///< Between an integer and a float type of one size, up to 64 bits.
  PtrToInt,  ///< To i64.
  IntToPtr,  ///< From i64.

  ICmp,    ///< (left, right) by `predicate`; integers or pointers. The result is of comparisonType.
  FCmp,    ///< Likewise for floats.
  Select,  ///< (condition, ifTrue, ifFalse). For vectors the condition is a mask of comparisonType.
  Phi,     ///< operand(i) comes from incomingBlock(i). One entry for each distinct predecessor.

  /// (base, index...): base + the sum of sext(index i) * dimension(i).stride + `offset()`. Indices are i32 or i64.
  /// The result points into the same object as the base. An access through it is taken to be in bounds, and the i32
  /// indices of neighbouring accesses, or of a loop's counter, are taken not to wrap from one end of i32 to the other.
  Address,
  Load,             ///< (address), in the manner of `access`, as are the next six. Never i1.
  Store,            ///< (address, value).
  Fill,             ///< (address, i32 byte, i64 size), as memset.
  Copy,             ///< (destination, source, i64 size), as memcpy; the two may also be exactly equal.
  AtomicRmw,        ///< (address, integer): applies `atomicOperation()` to memory, and gives the old value.
  CompareExchange,  ///< (address, expected, desired), integers: gives the old value. Never fails spuriously.
  Fence,            ///< A relaxed one holds back only the compiler, as against a signal handler.
  /// (callee, argument...) by `signature`, which lists the actual arguments. The value is the first result, if any.
  Call,
  /// (operand...): `assembly` says what each is. The value is the first output in a register, if any.
  Assembly,
  Result,   ///< (producer): result `resultIndex()` (1 or more) of the instruction that it directly follows.
  VaStart,  ///< (address): sets up the target's va_list there.

  // The stack. A slot without lifetime markers lives for the whole function. Otherwise it holds its contents only from
  // a start to an end; an end may be missing on some paths, and a start may run again without one.
  LifetimeStart,  ///< (slot): its contents are unspecified from here.
  LifetimeEnd,    ///< (slot).
  StackAllocate,  ///< (i64 size): room aligned to `alignment`, until the function returns or a StackRestore frees it.
  StackSave,
  StackRestore,  ///< (a StackSave's value): frees what was allocated since.

  // Intrinsics with no counterpart in C.
  Trap,      ///< Stops the program. Unreachable follows it.
  Prefetch,  ///< (address), which need not be valid. `locality()` is from 0, for one use, to 3.
  PrefetchForWrite,
  FrameAddress,  ///< Of the function that this is in.
  ReturnAddress,

  // Vectors.
  Splat,    ///< (scalar) in every lane.
  Iota,     ///< The integers 0, 1, 2 and so on.
  Extract,  ///< (vector): its `lane()`.
  Insert,   ///< (vector, scalar): the vector with `lane()` replaced.
  Reverse,  ///< (vector) with its lanes in the opposite order.
  Shuffle,  ///< (vector) of 32- or 64-bit lanes, of which lane N takes lane `sourceOfLane(N)`.
  Reduce,   ///< (vector): its lanes combined by `reduction`: Add, Mul, And, Or, Xor or a minimum or maximum.
  /// (vector): its lower or upper `half()`, in lanes twice as wide. As by SExt, by FpExt, or from i32 to f64.
  Unpack,
  UnpackUnsigned,  ///< Likewise, as by ZExt.
  /// (lower, upper): all their lanes in one vector, half as wide. As by Trunc, by FpTrunc, or from f64 to i32.
  Pack,
  AnyLane,  ///< (mask): an i64 that is 0 only if every lane is.
  /// (address): reads `fieldCount()` (2 to 4) vectors' worth; lane i of result k is element i * fieldCount() + k.
  LoadInterleaved,
  StoreInterleaved,  ///< (address, vector...): the inverse.

  // Terminators.
  Jump,
  Branch,  ///< (i1 condition) to successor 0 if true, else to successor 1; see `hint`.
  Switch,  ///< (i32 or i64 value) to successor i + 1 if it equals caseValue(i), else to successor 0.
  Return,  ///< (result...).
  Unreachable,
};

constexpr size_t opCount = static_cast<size_t>(Op::Unreachable) + 1;

/// Operations that are written, folded and selected alike.
enum class Family : uint8_t { Other, Leaf, IntegerBinary, FloatBinary, Unary, Conversion, Compare, Terminator };

/// What a result or an operand may be. The verifier has further rules for some operations.
enum class TypeRule : uint8_t {
  None,
  Any,
  Same,     ///< An operand of the result's type.
  Integer,  ///< Integer and Float take vectors too.
  Float,
  Word,  ///< i32 or i64.
  Vector,
  Pointer,
  I1,
  I32,
  I64,
  List,  ///< Any number of further operands.
};

/// What an operation may do besides giving its result. The defaults are the worst.
struct OpEffects {
  bool isStated = false;
  bool isPinned = true;  ///< Its result depends on where it stands, so it cannot move or be merged with its like.
  bool mayTrap = true;   ///< For some operands, so it cannot be speculated without a look at them.
  bool reads = true;
  bool writes = true;
  bool isBarrier = true;  ///< It can be observed from outside, or may not hand control to the next instruction.
};

enum class Algebra : uint8_t { Ordered, Commutative, Associative };  ///< What is associative here also commutes.

/// One row of the table of operations.
struct OpInfo {
  Op op = Op::Const;
  std::string_view name;
  Family family = Family::Other;
  TypeRule result = TypeRule::None;
  std::array<TypeRule, 3> operands{};
  OpEffects effects{};
  uint8_t cost = 1;  ///< Roughly, in simple instructions.
  Algebra algebra = Algebra::Ordered;
};

extern const std::array<OpInfo, opCount> opTable;

inline const OpInfo& infoOf(Op op) {
  return opTable[static_cast<size_t>(op)];
}

inline bool isLeaf(Op op) {
  return infoOf(op).family == Family::Leaf;
}
inline bool isIntegerBinary(Op op) {
  return infoOf(op).family == Family::IntegerBinary;
}
inline bool isBinary(Op op) {
  return isIntegerBinary(op) || infoOf(op).family == Family::FloatBinary;
}
inline bool isUnary(Op op) {
  return infoOf(op).family == Family::Unary;
}
inline bool isConversion(Op op) {
  return infoOf(op).family == Family::Conversion;
}
inline bool isCompare(Op op) {
  return infoOf(op).family == Family::Compare;
}
inline bool isTerminator(Op op) {
  return infoOf(op).family == Family::Terminator;
}
/// Integer operations that may be regrouped and reordered freely.
inline bool isAssociative(Op op) {
  return infoOf(op).algebra == Algebra::Associative;
}
inline bool isCommutative(Op op) {
  return infoOf(op).algebra != Algebra::Ordered;
}

constexpr bool isDivision(Op op) {
  return op == Op::SDiv || op == Op::UDiv || op == Op::SRem || op == Op::URem;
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
  return op == Op::Shl || op == Op::LShr || op == Op::AShr;
}
constexpr bool isMinMax(Op op) {
  return op == Op::SMin || op == Op::SMax || op == Op::UMin || op == Op::UMax;
}
constexpr bool isUnpacking(Op op) {
  return op == Op::Unpack || op == Op::UnpackUnsigned;
}
constexpr bool isRounding(Op op) {
  return op == Op::Floor || op == Op::Ceil || op == Op::RoundToZero;
}
/// Whether Value::access means anything.
constexpr bool hasAccess(Op op) {
  return op == Op::Load || op == Op::Store || op == Op::Fill || op == Op::Copy || op == Op::AtomicRmw ||
         op == Op::CompareExchange || op == Op::Fence;
}
constexpr bool isLifetimeMarker(Op op) {
  return op == Op::LifetimeStart || op == Op::LifetimeEnd;
}

/// FCmp uses the first six. As in C, they are false if an operand is NaN, except that Ne is true.
enum class Predicate : uint8_t { Eq, Ne, Lt, Le, Gt, Ge, ULt, ULe, UGt, UGe };

constexpr bool isEquality(Predicate predicate) {
  return predicate <= Predicate::Ne;
}
constexpr bool isUnsigned(Predicate predicate) {
  return predicate >= Predicate::ULt;
}
/// The same test of numbers that have no sign.
constexpr Predicate asUnsigned(Predicate predicate) {
  constexpr int distance = static_cast<int>(Predicate::ULt) - static_cast<int>(Predicate::Lt);
  if (isEquality(predicate) || isUnsigned(predicate)) return predicate;
  return static_cast<Predicate>(static_cast<int>(predicate) + distance);
}
/// The predicate that gives the same answer with the operands exchanged.
Predicate swapped(Predicate predicate);
/// The predicate that gives the opposite answer. For floats that holds only of Eq and Ne.
Predicate inverted(Predicate predicate);

/// Whether a Branch is known to go nearly always, or nearly never, to successor 0.
enum class Hint : uint8_t { None, Likely, Unlikely };

/// C's memory orders. Consume counts as Acquire.
enum class Ordering : uint8_t { NotAtomic, Relaxed, Acquire, Release, AcquireRelease, Sequential };

/// How an instruction touches memory. An atomic access is of an integer, and aligned to its size.
struct Access {
  bool isVolatile = false;
  Ordering ordering = Ordering::NotAtomic;
  uint8_t alignment = 1;  ///< The address is promised to be a multiple of this.

  bool isAtomic() const { return ordering != Ordering::NotAtomic; }
  /// Whether it may be moved, merged or dropped like any computation.
  bool isPlain() const { return !isVolatile && !isAtomic(); }
  bool operator==(const Access&) const = default;
};

enum class AtomicOperation : uint8_t { Exchange, Add, Sub, And, Or, Xor, Nand };

std::string_view nameOf(Op op);
std::string_view nameOf(Predicate predicate);
std::optional<Op> opNamed(std::string_view name);
std::optional<Predicate> predicateNamed(std::string_view name);

}  // namespace ir
