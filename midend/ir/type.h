#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace ir {

enum class Scalar : uint8_t { Void, I1, I8, I16, I32, I64, F32, F64, F80, F128, Ptr };

/// A scalar, or a vector of several. Integers have no sign: operations say how they read them.
struct Type {
  Scalar element = Scalar::Void;
  uint8_t lanes = 1;

  constexpr bool operator==(const Type&) const = default;

  constexpr bool isVoid() const { return element == Scalar::Void; }
  constexpr bool isVector() const { return lanes > 1; }
  /// These three look at the element, so they hold for vectors too.
  constexpr bool isInteger() const { return element >= Scalar::I1 && element <= Scalar::I64; }
  constexpr bool isFloat() const { return element >= Scalar::F32 && element <= Scalar::F128; }
  constexpr bool isPointer() const { return element == Scalar::Ptr; }

  /// The formats of long double. Their constants are Op::WideConst, and they form no vectors.
  constexpr bool isWideFloat() const { return element == Scalar::F80 || element == Scalar::F128; }
  constexpr bool isScalarInteger() const { return isInteger() && !isVector(); }

  /// The width of one element.
  constexpr unsigned bits() const {
    constexpr uint8_t widths[] = {0, 1, 8, 16, 32, 64, 32, 64, 80, 128, 64};
    return widths[static_cast<unsigned>(element)];
  }
  /// The size of the whole value in memory. A store of f80 may leave the last 6 of its 16 bytes alone.
  constexpr unsigned bytes() const { return isWideFloat() ? 16 : (bits() + 7) / 8 * lanes; }

  constexpr Type scalar() const { return {element}; }
  constexpr Type withLanes(unsigned count) const { return {element, static_cast<uint8_t>(count)}; }
};

constexpr Type voidType{Scalar::Void};
constexpr Type i1{Scalar::I1};
constexpr Type i8{Scalar::I8};
constexpr Type i16{Scalar::I16};
constexpr Type i32{Scalar::I32};
constexpr Type i64{Scalar::I64};
constexpr Type f32{Scalar::F32};
constexpr Type f64{Scalar::F64};
constexpr Type f80{Scalar::F80};
constexpr Type f128{Scalar::F128};
constexpr Type ptr{Scalar::Ptr};

/// An f80 or f128 as it lies in memory.
struct WideBits {
  uint64_t low = 0;
  uint64_t high = 0;

  bool operator==(const WideBits&) const = default;
};

/// `bits` is 1, 8, 16, 32 or 64.
constexpr Type integerType(unsigned bits) {
  switch (bits) {
    case 1: return i1;
    case 8: return i8;
    case 16: return i16;
    case 32: return i32;
    default: return i64;
  }
}

/// What comparing two values of `type` gives: i1, or for vectors a mask whose lanes are 0 or -1 and as wide as theirs.
constexpr Type comparisonType(Type type) {
  return type.isVector() ? integerType(type.bits()).withLanes(type.lanes) : i1;
}

/// `i32`, `ptr`, `f32x8`.
std::string toString(Type type);
std::optional<Type> typeNamed(std::string_view name);

}  // namespace ir
