// String and character literals.

#include <algorithm>
#include <charconv>

#include "frontend/constants/constants.h"
#include "frontend/parse/literals.h"
#include "frontend/parse/unicode.h"

namespace frontend {
namespace {

class Decoder {
 public:
  Decoder(std::string_view text, Position position, Reporter& reporter, size_t elementBytes)
      : end_(position + text.size() - 1), reporter_(reporter), elementBytes_(elementBytes) {
    size_t start = prefixOf(text).size() + 1;
    rest_ = text.substr(start, text.size() - start - 1);
  }

  std::string decode() {
    while (!rest_.empty()) {
      if (rest_.starts_with('\\')) {
        takeEscape();
      } else {
        takeText(rest_.substr(0, rest_.find('\\')));
      }
    }
    return std::move(bytes_);
  }

 private:
  Position here() const { return end_ - rest_.size(); }

  void addElement(uint64_t value) {
    for (size_t index = 0; index < elementBytes_; ++index) bytes_ += static_cast<char>(value >> (8 * index));
  }

  /// As UTF-8, UTF-16 or UTF-32.
  void addCharacter(char32_t code) {
    if (elementBytes_ == 1) {
      bytes_ += toUtf8(code);
    } else if (elementBytes_ == 2 && code > 0xFFFF) {
      addElement(0xD800 + ((code - 0x10000) >> 10));
      addElement(0xDC00 + (code & 0x3FF));
    } else {
      addElement(code);
    }
  }

  /// A narrow string keeps its bytes, whatever their encoding.
  void takeText(std::string_view text) {
    if (elementBytes_ == 1) {
      bytes_ += text;
    } else if (std::optional<std::u32string> codes = fromUtf8(text)) {
      for (char32_t code : *codes) addCharacter(code);
    } else {
      reporter_.error(here(), "a wide string or character must be valid UTF-8; save the source as UTF-8");
    }
    rest_.remove_prefix(text.size());
  }

  void takeEscape() {
    constexpr std::string_view letters = "'\"?\\abfnrtveE";
    constexpr std::string_view meanings = "'\"?\\\a\b\f\n\r\t\v\033\033";
    constexpr std::string_view invalid = "this is not a valid escape sequence; a backslash is written \\\\";
    Position at = here();
    rest_.remove_prefix(1);
    char first = rest_.empty() ? '\0' : rest_.front();
    if (size_t index = letters.find(first); index != std::string_view::npos) {
      if (meanings[index] == '\033') reporter_.pedantic(at, "ISO C has no escape '\\e'");
      addElement(meanings[index]);
      rest_.remove_prefix(1);
    } else if (first == 'u' || first == 'U') {
      std::optional<char32_t> code = takeUniversalName(rest_);
      if (!code) return reporter_.error(at, invalid);
      addCharacter(*code);
    } else if (first == 'x' || (first >= '0' && first <= '7')) {
      if (!takeNumber(at)) reporter_.error(at, invalid);
    } else {
      reporter_.warning(support::Warning::Constraint, at, invalid);
    }
  }

  bool takeNumber(Position at) {
    bool isHexadecimal = rest_.starts_with('x');
    std::string_view digits = isHexadecimal ? rest_.substr(1) : rest_.substr(0, 3);
    uint64_t value = 0;
    auto [stop, fault] = std::from_chars(digits.data(), digits.data() + digits.size(), value, isHexadecimal ? 16 : 8);
    if (fault != std::errc()) return false;
    if (value >> (8 * elementBytes_) != 0) {
      reporter_.warning(support::Warning::Constraint, at, "this escape sequence is too large for one character");
    }
    addElement(value);
    rest_.remove_prefix(stop - rest_.data());
    return true;
  }

  std::string_view rest_;
  Position end_;
  Reporter& reporter_;
  size_t elementBytes_;
  std::string bytes_;
};

}  // namespace

std::string_view prefixOf(std::string_view quoted) {
  return quoted.substr(0, quoted.find_first_of("'\""));
}

const Type* elementTypeOf(std::string_view prefix, const TypeTable& types) {
  if (prefix == "L") return types.wideChar();
  if (prefix == "u" || prefix == "U") return types.integer(prefix == "u" ? 2 : 4, false);
  return types.basic(TypeKind::Char);
}

std::string decodeQuoted(std::string_view text, Position position, Reporter& reporter, size_t elementBytes) {
  return Decoder(text, position, reporter, elementBytes).decode();
}

Number readCharacter(std::string_view text, Position position, const TranslationUnit& unit, Reporter& reporter) {
  const Type* element = elementTypeOf(prefixOf(text), unit.types);
  const Type* plain = unit.types.basic(TypeKind::Int);
  size_t size = element->size();
  std::string bytes = decodeQuoted(text, position, reporter, size);
  if (text.size() == prefixOf(text).size() + 2) reporter.error(position, "a character constant cannot be empty");
  if (bytes.size() > size) {
    reporter.warning(support::Warning::Multichar, position,
                     "this holds more than one character; a string needs double quotes");
  }
  // Several narrow characters are packed, the first highest. Of several wide ones, the last counts.
  if (size > 1) bytes = std::string(bytes.rbegin(), bytes.rend()).substr(0, size);
  uint32_t packed = 0;
  for (char byte : bytes) packed = packed << 8 | static_cast<uint8_t>(byte);
  if (size > 1) return {element, wrapTo(element, packed)};
  return {plain, bytes.size() == 1 ? integerValue(wrapTo(element, packed), element) : wrapTo(plain, packed)};
}

}  // namespace frontend
