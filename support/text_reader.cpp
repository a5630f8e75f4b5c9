#include "support/text_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "support/diagnostics.h"
#include "support/errors.h"

namespace support {
namespace {

constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";

bool isDigit(char c) {
  return c >= '0' && c <= '9';
}

bool isWordCharacter(char c) {
  return isDigit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '.' || c == '-';
}

template <typename Number>
bool parseWhole(std::string_view text, Number& number, int base) {
  auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base);
  return error == std::errc() && end == text.data() + text.size();
}

}  // namespace

TextReader::TextReader(std::string_view fileName, std::string_view text, Diagnostics& diagnostics)
    : fileName_(fileName), text_(text), diagnostics_(diagnostics) {
  if (text_.starts_with(byteOrderMark)) text_.remove_prefix(byteOrderMark.size());
  scan(0, true);
}

bool TextReader::atWord() const {
  return !atEnd() && isWordCharacter(token_[0]);
}

bool TextReader::atNumber() const {
  return !atEnd() && (isDigit(token_[0]) || token_[0] == '-');
}

std::string_view TextReader::take() {
  std::string_view taken = token_;
  scan(offset() + taken.size(), taken == "\n");
  return taken;
}

bool TextReader::accept(std::string_view token) {
  if (token_ != token) return false;
  take();
  return true;
}

void TextReader::expect(std::string_view token) {
  if (!accept(token)) failExpecting(fmt::format("'{}'", token));
}

void TextReader::expectLineEnd() {
  if (!atLineEnd()) failExpecting("the end of the line");
  take();
}

std::string_view TextReader::word(std::string_view what) {
  if (!atWord()) failExpecting(what);
  return take();
}

int64_t TextReader::integer() {
  int64_t value = 0;
  uint64_t bits = 0;
  if (token_.starts_with("0x") && parseWhole(token_.substr(2), bits, 16)) {
    value = static_cast<int64_t>(bits);
  } else if (!parseWhole(token_, value, 10)) {
    failExpecting("an integer");
  }
  take();
  return value;
}

int64_t TextReader::integer(int64_t min, int64_t max) {
  size_t start = offset();
  int64_t value = integer();
  if (value < min || value > max) failAt(start, fmt::format("expected a number from {} to {}", min, max));
  return value;
}

std::string TextReader::string() {
  if (!token_.starts_with('"')) failExpecting("a string");
  if (token_.size() < 2 || !token_.ends_with('"')) fail("this string has no closing quote");
  std::string_view inside = token_.substr(1, token_.size() - 2);
  std::string bytes;
  for (size_t i = 0; i < inside.size(); ++i) {
    auto byte = static_cast<uint8_t>(inside[i]);
    if (byte == '\\') {
      if (i + 2 >= inside.size() || !parseWhole(inside.substr(i + 1, 2), byte, 16)) {
        failAt(offset() + 1 + i, "expected two hexadecimal digits after the backslash");
      }
      i += 2;
    }
    bytes += static_cast<char>(byte);
  }
  take();
  return bytes;
}

std::string TextReader::name() {
  return token_.starts_with('"') ? string() : std::string(word("a name"));
}

void TextReader::seek(size_t offset) {
  scan(offset, false);
}

void TextReader::failAt(size_t offset, std::string_view message) const {
  diagnostics_.report(Severity::Error, placeAt(fileName_, text_, offset), message);
  throw ReportedError();
}

void TextReader::failExpecting(std::string_view what) const {
  constexpr size_t maxShown = 40;
  if (atLineEnd()) fail(fmt::format("expected {} before the end of the {}", what, atEnd() ? "file" : "line"));
  fail(fmt::format("expected {}, not {}", what, quoteString(token_.substr(0, maxShown))));
}

void TextReader::scan(size_t position, bool skipLineEnds) {
  while (position < text_.size()) {
    char c = text_[position];
    if (c == '/' && text_.substr(position).starts_with("//")) {
      position = std::min(text_.find('\n', position), text_.size());
    } else if (c == ' ' || c == '\t' || c == '\r' || (c == '\n' && skipLineEnds)) {
      ++position;
    } else {
      break;
    }
  }
  token_ = text_.substr(position, tokenEnd(position) - position);
}

size_t TextReader::tokenEnd(size_t start) const {
  if (start == text_.size()) return start;
  if (text_[start] == '"') return std::min(text_.find_first_of("\"\n", start + 1), text_.size() - 1) + 1;
  if (!isWordCharacter(text_[start])) return start + 1;
  bool isDecimal = (isDigit(text_[start]) || text_[start] == '-') && !text_.substr(start).starts_with("0x");
  size_t end = start + 1;
  while (end < text_.size() &&
         (isWordCharacter(text_[end]) || (isDecimal && text_[end] == '+' && text_[end - 1] == 'e'))) {
    ++end;
  }
  return end;
}

std::string quoteString(std::string_view bytes) {
  std::string text = "\"";
  for (char c : bytes) {
    if (c >= ' ' && c <= '~' && c != '"' && c != '\\') {
      text += c;
    } else {
      text += fmt::format("\\{:02X}", static_cast<uint8_t>(c));
    }
  }
  return text + '"';
}

std::string quoteName(std::string_view name) {
  return !name.empty() && std::ranges::all_of(name, isWordCharacter) ? std::string(name) : quoteString(name);
}

}  // namespace support
