#include "frontend/parse/unicode.h"

#include <array>
#include <charconv>
#include <cstdint>
#include <locale>

namespace frontend {
namespace {

using Converter = std::codecvt<char32_t, char8_t, std::mbstate_t>;

const Converter& converter() {
  return std::use_facet<Converter>(std::locale::classic());
}

}  // namespace

std::optional<std::u32string> fromUtf8(std::string_view bytes) {
  const std::u8string from(bytes.begin(), bytes.end());
  std::u32string codes(bytes.size(), 0);
  std::mbstate_t state{};
  const char8_t* read = nullptr;
  char32_t* written = nullptr;
  converter().in(state, from.data(), from.data() + from.size(), read, codes.data(), codes.data() + codes.size(),
                 written);
  if (read != from.data() + from.size()) return std::nullopt;
  codes.resize(written - codes.data());
  return codes;
}

std::string toUtf8(char32_t code) {
  std::array<char8_t, 4> bytes{};
  std::mbstate_t state{};
  const char32_t* read = nullptr;
  char8_t* written = nullptr;
  converter().out(state, &code, &code + 1, read, bytes.data(), bytes.data() + bytes.size(), written);
  return {bytes.data(), written};
}

std::optional<char32_t> takeUniversalName(std::string_view& rest) {
  size_t length = rest.starts_with('u') ? 5 : 9;
  uint32_t code = 0;
  if (rest.size() < length || std::from_chars(&rest[1], rest.data() + length, code, 16).ptr != rest.data() + length) {
    return std::nullopt;
  }
  rest.remove_prefix(length);
  bool isValid =
      code < 0xA0 ? code == '$' || code == '@' || code == '`' : code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
  return isValid ? std::optional<char32_t>(code) : std::nullopt;
}

bool isLetter(char32_t code) {
  auto within = [&](char32_t first, char32_t last) { return code >= first && code <= last; };
  if (code < 0xC0) return code == 0xAA || code == 0xB5 || code == 0xBA;
  bool isPunctuation = code == 0xD7 || code == 0xF7 || within(0x2000, 0x206F) || within(0x2190, 0x2BFF) ||
                       within(0x2E00, 0x2E7F) || within(0x3000, 0x303F);
  return !isPunctuation && !within(0xE000, 0xF8FF) && !within(0xFE00, 0xFFFF);
}

}  // namespace frontend
