// Integer and floating literals.

#include <fmt/core.h>

#include <bit>
#include <charconv>
#include <cstdlib>

#include "frontend/constants/constants.h"
#include "frontend/constants/wide_numbers.h"
#include "frontend/parse/literals.h"

namespace frontend {
namespace {

int baseOf(std::string_view text) {
  if (!text.starts_with('0')) return 10;
  if (text.starts_with("0x") || text.starts_with("0X")) return 16;
  return text.starts_with("0b") || text.starts_with("0B") ? 2 : 8;
}

/// Takes `prefix` off the front of `text` if it is there.
bool take(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

class NumberReader {
 public:
  NumberReader(std::string_view text, Position position, const TranslationUnit& unit, Reporter& reporter)
      : text_(text),
        position_(position),
        types_(unit.types),
        hasTypes_(unit.features.numberTypes),
        reporter_(reporter) {}

  Number read() {
    bool isFloating = text_.find_first_of(base_ == 16 ? ".pP" : ".eE") != std::string_view::npos;
    Number number = isFloating ? readFloating() : readInteger();
    number.isImaginary = isImaginary_;
    if (isImaginary_) reporter_.pedantic(position_, "ISO C has no imaginary constants");
    return number;
  }

 private:
  Number ofKind(TypeKind kind, Bits bits) const { return {types_.basic(kind), wrapTo(types_.basic(kind), bits)}; }

  Number invalid(std::string_view reason) {
    reporter_.error(position_, fmt::format("'{}' is not a valid number{}", text_, reason));
    return ofKind(TypeKind::Int, 0);
  }

  Number tooLarge(std::string_view type) {
    reporter_.error(position_, fmt::format("{} is too large for {}", text_, type));
    return ofKind(TypeKind::Int, 0);
  }

  void refuse(std::string_view construct, std::string_view advice = {}) {
    reporter_.error(position_, notSysY(&Features::numberTypes, construct, advice));
  }

  void takeImaginary(std::string_view& suffix) {
    if (isImaginary_ || !hasTypes_) return;
    isImaginary_ = take(suffix, "i") || take(suffix, "I") || take(suffix, "j") || take(suffix, "J");
  }

  Number readInteger() {
    uint64_t value = 0;
    const char* end = text_.data() + text_.size();
    auto [stop, fault] = std::from_chars(text_.data() + (base_ == 16 || base_ == 2 ? 2 : 0), end, value, base_);
    if (fault == std::errc::invalid_argument) return invalid("");
    std::string_view suffix(stop, end);
    if (base_ == 8 && (suffix.starts_with('8') || suffix.starts_with('9'))) {
      return invalid(": a leading 0 makes it octal, with the digits 0 to 7");
    }

    takeImaginary(suffix);
    bool isUnsigned = take(suffix, "u") || take(suffix, "U");
    TypeKind least = TypeKind::Int;
    if (take(suffix, "ll") || take(suffix, "LL")) {
      least = TypeKind::LongLong;
    } else if (take(suffix, "l") || take(suffix, "L")) {
      least = TypeKind::Long;
    }
    isUnsigned = isUnsigned || take(suffix, "u") || take(suffix, "U");
    takeImaginary(suffix);
    if (!suffix.empty()) {
      return invalid(suffix.size() > 1 && base_ == 10 ? ", and a name cannot start with a digit" : "");
    }

    if (fault != std::errc()) return tooLarge("any integer type");
    if (hasTypes_ && base_ == 2) reporter_.pedantic(position_, "C17 has no binary constants");
    if (hasTypes_) return fit(value, least, !isUnsigned, isUnsigned || base_ != 10);
    if (base_ == 2) refuse("a binary number");
    if (stop != end) refuse("a suffix on a number");
    // Values from 2^31 wrap, so that -2147483648 and 0xFFFFFFFF can be written.
    return value > UINT32_MAX ? tooLarge("an int") : ofKind(TypeKind::Int, value);
  }

  /// Picks the first type from `least` upwards that holds the value.
  Number fit(uint64_t value, TypeKind least, bool maySign, bool mayUnsign) {
    if (least == TypeKind::Int) {
      if (maySign && value <= INT32_MAX) return ofKind(TypeKind::Int, value);
      if (mayUnsign && value <= UINT32_MAX) return ofKind(TypeKind::UnsignedInt, value);
      least = TypeKind::Long;
    }
    if (maySign && value <= INT64_MAX) return ofKind(least, value);
    if (mayUnsign) return ofKind(least == TypeKind::Long ? TypeKind::UnsignedLong : TypeKind::UnsignedLongLong, value);
    reporter_.warning(support::Warning::Constraint, position_,
                      fmt::format("{} is too large for a long, so it is an __int128; add the suffix U", text_));
    return ofKind(TypeKind::Int128, value);
  }

  Number readFloating() {
    if (base_ == 16 && text_.find_first_of("pP") == std::string_view::npos) {
      return invalid(": a hexadecimal fraction needs an exponent, such as p0");
    }
    std::string digits(text_);
    char* stop = nullptr;
    double value = std::strtod(digits.c_str(), &stop);
    std::string_view suffix = text_.substr(stop - digits.c_str());
    digits.resize(text_.size() - suffix.size());

    takeImaginary(suffix);
    TypeKind kind = hasTypes_ ? TypeKind::Double : TypeKind::Float;
    if (take(suffix, "f") || take(suffix, "F")) {
      kind = TypeKind::Float;
    } else if (take(suffix, "l") || take(suffix, "L")) {
      kind = TypeKind::LongDouble;
    }
    takeImaginary(suffix);
    if (suffix.size() == 2 && (suffix[0] == 'd' || suffix[0] == 'D')) {
      return invalid(": decimal floating point is not supported");
    }
    if (!suffix.empty()) return invalid("");
    if (!hasTypes_ && digits != text_) {
      refuse("a suffix on a number", "it is a float without one");
    }

    Number number = ofKind(kind, std::bit_cast<int64_t>(value));
    if (kind == TypeKind::Float) number.bits = std::bit_cast<int32_t>(std::strtof(digits.c_str(), nullptr));
    if (kind == TypeKind::LongDouble) number.bits = frontend::readFloating(digits, number.type);
    if (number.bits == infinityOf(number.type)) {
      reporter_.warning(support::Warning::Overflow, position_,
                        fmt::format("{} is too large for a {}, and becomes infinity", text_, spell(kind)));
    }
    return number;
  }

  std::string_view text_;
  Position position_;
  const TypeTable& types_;
  bool hasTypes_;
  Reporter& reporter_;
  int base_ = baseOf(text_);
  bool isImaginary_ = false;
};

}  // namespace

Number readNumber(std::string_view text, Position position, const TranslationUnit& unit, Reporter& reporter) {
  return NumberReader(text, position, unit, reporter).read();
}

}  // namespace frontend
