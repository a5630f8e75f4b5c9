#include "frontend/parse/literals.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstdlib>

namespace frontend {
namespace {

bool isHexadecimal(std::string_view text) {
  return text.starts_with("0x") || text.starts_with("0X");
}

/// Takes `prefix` off the front of `text` if it is there.
bool take(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

class NumberReader {
 public:
  NumberReader(std::string_view text, Position position, Dialect dialect, Reporter& reporter)
      : text_(text), position_(position), isSysY_(dialect == Dialect::SysY), reporter_(reporter) {}

  Number read() {
    bool isFloating = text_.find_first_of(isHexadecimal(text_) ? ".pP" : ".eE") != std::string_view::npos;
    return isFloating ? readFloating() : readInteger();
  }

 private:
  Number invalid(std::string_view reason) {
    reporter_.error(position_, fmt::format("'{}' is not a valid number{}", text_, reason));
    return {};
  }

  Number readInteger() {
    int base = 10;
    if (text_.starts_with('0')) base = isHexadecimal(text_) ? 16 : 8;
    uint64_t value = 0;
    const char* end = text_.data() + text_.size();
    auto [stop, fault] = std::from_chars(text_.data() + (base == 16 ? 2 : 0), end, value, base);
    if (fault == std::errc::invalid_argument) return invalid("");
    std::string_view suffix(stop, end);
    if (suffix.starts_with('8') || suffix.starts_with('9')) {
      return invalid(": a leading 0 makes it octal, with the digits 0 to 7");
    }

    bool isUnsigned = take(suffix, "u") || take(suffix, "U");
    TypeKind least = TypeKind::Int;
    if (take(suffix, "ll") || take(suffix, "LL")) {
      least = TypeKind::LongLong;
    } else if (take(suffix, "l") || take(suffix, "L")) {
      least = TypeKind::Long;
    }
    isUnsigned = isUnsigned || take(suffix, "u") || take(suffix, "U");
    if (!suffix.empty()) {
      return invalid(suffix.size() > 1 && base == 10 ? ", and a name cannot start with a digit" : "");
    }

    if (fault != std::errc()) return tooLarge("any integer type");
    if (!isSysY_) return fit(value, least, !isUnsigned, isUnsigned || base != 10);
    if (stop != end) reporter_.notSysY(position_, "a suffix on a number");
    // Values from 2^31 wrap, so that -2147483648 and 0xFFFFFFFF can be written.
    if (value > UINT32_MAX) return tooLarge("an int");
    return {TypeKind::Int, static_cast<int32_t>(value)};
  }

  /// Picks the first type from `least` upwards that holds the value.
  Number fit(uint64_t value, TypeKind least, bool maySign, bool mayUnsign) {
    auto bits = static_cast<int64_t>(value);
    if (least == TypeKind::Int) {
      if (maySign && value <= INT32_MAX) return {TypeKind::Int, bits};
      if (mayUnsign && value <= UINT32_MAX) return {TypeKind::UnsignedInt, static_cast<int32_t>(value)};
      least = TypeKind::Long;
    }
    if (maySign && value <= INT64_MAX) return {least, bits};
    if (!mayUnsign) return tooLarge("a signed type; add the suffix U");
    return {least == TypeKind::Long ? TypeKind::UnsignedLong : TypeKind::UnsignedLongLong, bits};
  }

  Number tooLarge(std::string_view type) {
    reporter_.error(position_, fmt::format("{} is too large for {}", text_, type));
    return {};
  }

  Number readFloating() {
    if (isHexadecimal(text_) && text_.find_first_of("pP") == std::string_view::npos) {
      return invalid(": a hexadecimal fraction needs an exponent, such as p0");
    }
    std::string digits(text_);
    char* stop = nullptr;
    double wide = std::strtod(digits.c_str(), &stop);
    std::string_view suffix = stop;
    if (suffix == "l" || suffix == "L") {
      reporter_.notCoreC(position_, "a long double constant");
      return {};
    }
    if (!suffix.empty() && suffix != "f" && suffix != "F") return invalid("");
    if (isSysY_ && !suffix.empty()) reporter_.notSysY(position_, "a suffix on a number", "it is a float without one");

    bool isDouble = !isSysY_ && suffix.empty();
    float narrow = std::strtof(digits.c_str(), nullptr);
    if (isDouble ? std::isinf(wide) : std::isinf(narrow)) {
      reporter_.warning(position_, fmt::format("{} is too large for a {}, and becomes infinity", text_,
                                               isDouble ? "double" : "float"));
    }
    if (isDouble) return {TypeKind::Double, std::bit_cast<int64_t>(wide)};
    return {TypeKind::Float, std::bit_cast<int32_t>(narrow)};
  }

  std::string_view text_;
  Position position_;
  bool isSysY_;
  Reporter& reporter_;
};

/// \u and \U may not name a surrogate, a control character, or one that C's source could have held directly.
bool mayBeUniversal(uint32_t code) {
  if (code < 0xA0) return code == '$' || code == '@' || code == '`';
  return code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
}

void appendUtf8(std::string& bytes, uint32_t code) {
  int trailing = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
  uint32_t lead = trailing == 0 ? 0 : 0xFF80 >> trailing;
  bytes += static_cast<char>(lead | code >> (6 * trailing));
  while (trailing-- > 0) bytes += static_cast<char>(0x80 | ((code >> (6 * trailing)) & 0x3F));
}

/// Appends the escape sequence at the front of `rest`, which follows a backslash. Returns its length, or 0 if
/// it is invalid.
size_t decodeEscape(std::string_view rest, std::string& bytes) {
  constexpr std::string_view letters = "'\"?\\abfnrtv";
  constexpr std::string_view meanings = "'\"?\\\a\b\f\n\r\t\v";
  if (rest.empty()) return 0;
  if (size_t index = letters.find(rest[0]); index != std::string_view::npos) {
    bytes += meanings[index];
    return 1;
  }
  bool isUniversal = rest[0] == 'u' || rest[0] == 'U';
  bool isHex = isUniversal || rest[0] == 'x';
  size_t wanted = rest[0] == 'u' ? 4 : 8;
  std::string_view digits = isHex ? rest.substr(1, isUniversal ? wanted : rest.size()) : rest.substr(0, 3);
  uint32_t code = 0;
  auto [stop, fault] = std::from_chars(digits.data(), digits.data() + digits.size(), code, isHex ? 16 : 8);
  if (fault != std::errc()) return 0;
  if (isUniversal) {
    if (stop != digits.data() + wanted || !mayBeUniversal(code)) return 0;
    appendUtf8(bytes, code);
  } else {
    if (code > UINT8_MAX) return 0;
    bytes += static_cast<char>(code);
  }
  return stop - rest.data();
}

}  // namespace

Number readNumber(std::string_view text, Position position, Dialect dialect, Reporter& reporter) {
  return NumberReader(text, position, dialect, reporter).read();
}

Number readCharacter(std::string_view text, Position position, Reporter& reporter) {
  std::string bytes = decodeQuoted(text, position, reporter);
  if (text.size() == 2) reporter.error(position, "a character constant cannot be empty");
  if (bytes.size() == 1) return {TypeKind::Int, static_cast<int8_t>(bytes[0])};
  if (bytes.size() > 1) reporter.warning(position, "this holds more than one character; a string needs double quotes");
  uint32_t packed = 0;
  for (char byte : bytes) packed = packed << 8 | static_cast<uint8_t>(byte);
  return {TypeKind::Int, static_cast<int32_t>(packed)};
}

std::string decodeQuoted(std::string_view text, Position position, Reporter& reporter) {
  std::string bytes;
  size_t end = text.size() - 1;
  for (size_t at = text.starts_with("u8") ? 3 : 1; at < end; ++at) {
    if (text[at] != '\\') {
      bytes += text[at];
      continue;
    }
    size_t length = decodeEscape(text.substr(at + 1, end - at - 1), bytes);
    if (length == 0) reporter.error(position + at, "this is not a valid escape sequence; a backslash is written \\\\");
    at += std::max<size_t>(length, 1);
  }
  return bytes;
}

}  // namespace frontend
