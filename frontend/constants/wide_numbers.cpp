#include "frontend/constants/wide_numbers.h"

#include <boost/multiprecision/cpp_int.hpp>
#include <charconv>
#include <cmath>

#include "frontend/constants/constants.h"

namespace frontend {
namespace {

using Integer = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;

struct Format {
  int precision;
  int exponentBits;
  bool storesLeadingBit = false;

  int fractionBits() const { return storesLeadingBit ? precision : precision - 1; }
  int greatestField() const { return (1 << exponentBits) - 1; }
  /// The weight of the last bit of the smallest numbers, as a power of two.
  int leastExponent() const { return 3 - (1 << (exponentBits - 1)) - precision; }
  UnsignedBits leadingBit() const { return UnsignedBits{1} << (precision - 1); }
};

Format formatOf(const Type* type) {
  if (type->kind == TypeKind::Float) return {24, 8};
  if (type->kind == TypeKind::Double) return {53, 11};
  return type->isExtended ? Format{64, 15, true} : Format{113, 15};
}

/// A number of any size and precision, or an infinity or a NaN.
struct Exact {
  /// Gives the class and the sign: a zero, an infinity, a NaN, or plus or minus one for any other number.
  double standIn = 0;
  Integer numerator = 0;  ///< With the sign.
  Integer denominator = 1;

  bool isOrdinary() const { return std::abs(standIn) == 1; }
};

Exact fraction(const Integer& numerator, const Integer& denominator) {
  Integer sign = denominator.sign();
  return {static_cast<double>(numerator.sign() * denominator.sign()), numerator * sign, denominator * sign};
}

Exact timesPower(const Integer& digits, unsigned base, int64_t exponent) {
  Integer power = pow(Integer(base), static_cast<unsigned>(std::abs(exponent)));
  return exponent < 0 ? fraction(digits, power) : fraction(digits * power, 1);
}

Integer toInteger(UnsignedBits bits) {
  return Integer(static_cast<uint64_t>(bits >> 64)) << 64 | static_cast<uint64_t>(bits);
}

UnsignedBits toBits(const Integer& magnitude) {
  return UnsignedBits{static_cast<uint64_t>(magnitude >> 64)} << 64 | static_cast<uint64_t>(magnitude & UINT64_MAX);
}

Exact decode(Bits bits, const Type* type) {
  if (type->isInteger()) {
    Bits value = integerValue(bits, type);
    bool isNegative = type->isSigned() && value < 0;
    return fraction(toInteger(isNegative ? -static_cast<UnsignedBits>(value) : value), isNegative ? -1 : 1);
  }
  Format format = formatOf(type);
  double sign = (bits & signMask(type)) != 0 ? -1 : 1;
  int field = static_cast<int>(bits >> format.fractionBits()) & format.greatestField();
  UnsignedBits digits = bits & (format.leadingBit() - 1);
  if (field == format.greatestField()) return {std::copysign(digits == 0 ? INFINITY : NAN, sign)};
  if (field != 0) digits |= format.leadingBit();
  if (digits == 0) return {std::copysign(0.0, sign)};
  return timesPower(toInteger(digits) * static_cast<int>(sign), 2, format.leastExponent() + std::max(field, 1) - 1);
}

/// The bits of a positive fraction, rounded to the nearest and on a tie to the even one.
Bits roundFraction(Integer numerator, Integer denominator, const Type* type) {
  Format format = formatOf(type);
  int exponent = static_cast<int>(msb(numerator)) - static_cast<int>(msb(denominator)) - format.precision;
  exponent = std::max(exponent, format.leastExponent());
  (exponent < 0 ? numerator : denominator) <<= std::abs(exponent);
  if (numerator >= denominator << format.precision) {
    denominator <<= 1;
    ++exponent;
  }
  UnsignedBits digits = toBits(numerator / denominator);
  Integer twiceTheRest = numerator % denominator * 2;
  if (twiceTheRest > denominator || (twiceTheRest == denominator && digits % 2 == 1)) ++digits;
  if (digits == 2 * format.leadingBit()) {
    digits /= 2;
    ++exponent;
  }
  int field = digits < format.leadingBit() ? 0 : exponent - format.leastExponent() + 1;
  if (field >= format.greatestField()) return infinityOf(type);
  if (!format.storesLeadingBit) digits &= format.leadingBit() - 1;
  return static_cast<Bits>(static_cast<UnsignedBits>(field) << format.fractionBits() | digits);
}

Bits encode(const Exact& number, const Type* type) {
  Bits bits = 0;
  if (number.isOrdinary()) bits = roundFraction(abs(number.numerator), number.denominator, type);
  if (std::isinf(number.standIn)) bits = infinityOf(type);
  if (std::isnan(number.standIn)) bits = nanOf(type, true, 0);
  return wrapTo(type, std::signbit(number.standIn) ? bits | signMask(type) : bits);
}

std::optional<Bits> truncate(const Exact& number, const Type* type) {
  if (!std::isfinite(number.standIn)) return std::nullopt;
  Integer whole = number.numerator / number.denominator;
  Integer end = Integer(1) << (8 * type->size() - type->isSigned());
  if (whole >= end || whole < (type->isSigned() ? -end : 0)) return std::nullopt;
  UnsignedBits magnitude = toBits(abs(whole));
  return wrapTo(type, static_cast<Bits>(whole < 0 ? -magnitude : magnitude));
}

Exact sum(const Exact& a, const Exact& b) {
  bool areFinite = std::isfinite(a.standIn) && std::isfinite(b.standIn);
  if (!areFinite || (!a.isOrdinary() && !b.isOrdinary())) return {a.standIn + b.standIn};
  return fraction(a.numerator * b.denominator + b.numerator * a.denominator, a.denominator * b.denominator);
}

Exact negated(const Exact& a) {
  return {-a.standIn, -a.numerator, a.denominator};
}

Exact compute(Operator op, const Exact& a, const Exact& b) {
  if (op == Operator::Add) return sum(a, b);
  if (op == Operator::Subtract) return sum(a, negated(b));
  bool multiplies = op == Operator::Multiply;
  if (!a.isOrdinary() || !b.isOrdinary()) return {multiplies ? a.standIn * b.standIn : a.standIn / b.standIn};
  if (multiplies) return fraction(a.numerator * b.numerator, a.denominator * b.denominator);
  return fraction(a.numerator * b.denominator, a.denominator * b.numerator);
}

struct ExactComplex {
  Exact real;
  Exact imaginary;

  bool isInfinite() const { return std::isinf(real.standIn) || std::isinf(imaginary.standIn); }
  bool isNan() const { return std::isnan(real.standIn) && std::isnan(imaginary.standIn); }
};

ExactComplex product(const ExactComplex& a, const ExactComplex& b) {
  auto times = [](const Exact& x, const Exact& y) { return compute(Operator::Multiply, x, y); };
  return {sum(times(a.real, b.real), negated(times(a.imaginary, b.imaginary))),
          sum(times(a.real, b.imaginary), times(a.imaginary, b.real))};
}

ExactComplex scaled(const ExactComplex& number, Operator op, const Exact& factor) {
  return {compute(op, number.real, factor), compute(op, number.imaginary, factor)};
}

/// For an infinity, its direction, with parts of size 1 or 0. Any other number loses its NaNs.
ExactComplex directionOf(const ExactComplex& number) {
  auto part = [&](const Exact& value) {
    if (std::isinf(value.standIn)) return fraction(value.standIn < 0 ? -1 : 1, 1);
    return number.isInfinite() || std::isnan(value.standIn) ? Exact{std::copysign(0.0, value.standIn)} : value;
  };
  return {part(number.real), part(number.imaginary)};
}

ExactComplex multiply(const ExactComplex& a, const ExactComplex& b) {
  ExactComplex result = product(a, b);
  if (!result.isNan() || (!a.isInfinite() && !b.isInfinite())) return result;
  return scaled(product(directionOf(a), directionOf(b)), Operator::Multiply, {INFINITY});
}

ExactComplex divide(const ExactComplex& a, const ExactComplex& b) {
  ExactComplex conjugate{b.real, negated(b.imaginary)};
  Exact norm = product(b, conjugate).real;
  if (norm.standIn == 0) return scaled(a, Operator::Divide, b.real);
  if (a.isInfinite() && norm.isOrdinary()) return multiply(a, conjugate);
  bool isFinite = std::isfinite(a.real.standIn) && std::isfinite(a.imaginary.standIn);
  if (isFinite && b.isInfinite()) return scaled(product(a, directionOf(conjugate)), Operator::Multiply, {0});
  return scaled(product(a, conjugate), Operator::Divide, norm);
}

/// The sign of the host's NaN must not show in the output.
Bits encodeResult(const Exact& result, const Type* type) {
  return std::isnan(result.standIn) ? nanOf(type, true, 0) : encode(result, type);
}

/// Saturates, far outside the range of any format.
int64_t readExponent(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  int32_t exponent = text.starts_with('-') ? INT32_MIN : INT32_MAX;
  std::from_chars(text.data(), text.data() + text.size(), exponent);
  return exponent;
}

}  // namespace

Bits readFloating(std::string_view digits, const Type* type) {
  // Later digits can only break a tie, and a larger power of either base is outside every format.
  constexpr int64_t mostDigits = 12'000;
  constexpr int64_t greatestPower = 70'000;
  bool isHexadecimal = digits.starts_with("0x") || digits.starts_with("0X");
  if (isHexadecimal) digits.remove_prefix(2);
  size_t mark = digits.find_first_of(isHexadecimal ? "pP" : "eE");
  int64_t exponent = mark == std::string_view::npos ? 0 : readExponent(digits.substr(mark + 1));
  int base = isHexadecimal ? 16 : 10;
  int step = isHexadecimal ? 4 : 1;

  Integer value = 0;
  int64_t count = 0;
  bool isFraction = false;
  bool hasLostDigits = false;
  for (const char& letter : digits.substr(0, mark)) {
    int digit = 0;
    if (std::from_chars(&letter, &letter + 1, digit, base).ec != std::errc()) {
      isFraction = true;
    } else if (count < mostDigits) {
      value = value * base + digit;
      count += value != 0;
      exponent -= isFraction ? step : 0;
    } else {
      hasLostDigits |= digit != 0;
      exponent += isFraction ? 0 : step;
    }
  }
  exponent = std::clamp(exponent - step, -greatestPower, greatestPower);
  return encode(timesPower(value * base + int{hasLostDigits}, isHexadecimal ? 2 : 10, exponent), type);
}

std::optional<Bits> convertExactly(Bits bits, const Type* from, const Type* to) {
  Exact number = decode(bits, from);
  return to->isInteger() ? truncate(number, to) : encode(number, to);
}

Bits computeExactly(Operator op, const Type* type, Bits left, Bits right) {
  return encodeResult(compute(op, decode(left, type), decode(right, type)), type);
}

ComplexConstant computeComplexExactly(Operator op, const Type* type, ComplexConstant left, ComplexConstant right) {
  ExactComplex a{decode(left.real, type), decode(left.imaginary, type)};
  ExactComplex b{decode(right.real, type), decode(right.imaginary, type)};
  ExactComplex result = op == Operator::Multiply ? multiply(a, b) : divide(a, b);
  return {encodeResult(result.real, type), encodeResult(result.imaginary, type)};
}

std::partial_ordering compareExactly(const Type* type, Bits left, Bits right) {
  Exact a = decode(left, type);
  Exact b = decode(right, type);
  return a.isOrdinary() && b.isOrdinary() ? sum(a, negated(b)).standIn <=> 0.0 : a.standIn <=> b.standIn;
}

Bits signMask(const Type* type) {
  Format format = formatOf(type);
  return wrapTo(type, static_cast<Bits>(UnsignedBits{1} << (format.fractionBits() + format.exponentBits)));
}

Bits infinityOf(const Type* type) {
  Format format = formatOf(type);
  return Bits{format.greatestField()} << format.fractionBits() |
         static_cast<Bits>(format.storesLeadingBit ? format.leadingBit() : 0);
}

Bits nanOf(const Type* type, bool isQuiet, uint64_t payload) {
  UnsignedBits quietBit = formatOf(type).leadingBit() / 2;
  UnsignedBits digits = payload & (quietBit - 1);
  if (isQuiet) digits |= quietBit;
  return infinityOf(type) | static_cast<Bits>(digits != 0 ? digits : quietBit / 2);
}

Bits leastNormalOf(const Type* type) {
  Format format = formatOf(type);
  return Bits{1} << format.fractionBits() | static_cast<Bits>(format.leadingBit());
}

}  // namespace frontend
