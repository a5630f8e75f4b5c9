#include "driver/lsp/text_lines.h"

#include <algorithm>
#include <cctype>

namespace driver::lsp {
namespace {

/// How many UTF-16 units a byte of UTF-8 accounts for.
uint32_t unitsOf(unsigned char byte) {
  if ((byte & 0xC0) == 0x80) return 0;
  return byte >= 0xF0 ? 2 : 1;
}

bool isInName(unsigned char byte) {
  return std::isalnum(byte) != 0 || byte == '_' || byte == '$' || byte >= 0x80;
}

void dropLastSpaces(std::string_view& text) {
  text = text.substr(0, text.find_last_not_of(" \t") + 1);
}

std::string_view takeLastName(std::string_view& text) {
  size_t start = text.size();
  while (start > 0 && isInName(text[start - 1])) --start;
  std::string_view name = text.substr(start);
  text.remove_suffix(name.size());
  return name;
}

/// Drops subscripts and arguments, as in `[i][f(j)]`.
void dropLastBrackets(std::string_view& text) {
  for (int depth = 0; !text.empty(); text.remove_suffix(1)) {
    bool closes = text.back() == ']' || text.back() == ')';
    if (depth == 0 && !closes) return;
    if (closes) ++depth;
    if (text.back() == '[' || text.back() == '(') --depth;
  }
}

}  // namespace

TextLines::TextLines(std::string text) : text_(std::move(text)), starts_{0} {
  for (size_t end = 0; (end = text_.find_first_of("\r\n", starts_.back())) != std::string::npos;) {
    starts_.push_back(end + (text_.compare(end, 2, "\r\n") == 0 ? 2 : 1));
  }
}

std::string_view TextLines::line(uint32_t number) const {
  if (number == 0 || number > starts_.size()) return {};
  std::string_view rest = std::string_view(text_).substr(starts_[number - 1]);
  return rest.substr(0, rest.find_first_of("\r\n"));
}

frontend::Cursor TextLines::cursorAt(uint32_t line, uint32_t character) const {
  std::string_view bytes = this->line(line + 1);
  uint32_t offset = 0;
  for (uint32_t units = 0; offset < bytes.size() && units + unitsOf(bytes[offset]) <= character; ++offset) {
    units += unitsOf(bytes[offset]);
  }
  return {line + 1, offset + 1};
}

uint32_t TextLines::characterOf(frontend::Cursor cursor) const {
  uint32_t units = 0;
  for (char byte : line(cursor.line).substr(0, cursor.column - 1)) units += unitsOf(byte);
  return units;
}

std::pair<std::string_view, frontend::Cursor> TextLines::wordAt(frontend::Cursor cursor) const {
  std::string_view bytes = line(cursor.line);
  size_t end = std::min<size_t>(cursor.column - 1, bytes.size());
  while (end < bytes.size() && isInName(bytes[end])) ++end;
  std::string_view before = bytes.substr(0, end);
  std::string_view word = takeLastName(before);
  return {word, {cursor.line, static_cast<uint32_t>(before.size() + 1)}};
}

std::vector<std::string> TextLines::memberPathAt(frontend::Cursor cursor) const {
  std::string_view before = line(cursor.line).substr(0, wordAt(cursor).second.column - 1);
  std::vector<std::string> path;
  for (dropLastSpaces(before); before.ends_with('.') || before.ends_with("->"); dropLastSpaces(before)) {
    before.remove_suffix(before.ends_with('.') ? 1 : 2);
    dropLastSpaces(before);
    dropLastBrackets(before);
    path.emplace(path.begin(), takeLastName(before));
  }
  return path;
}

std::string TextLines::withoutLine(uint32_t number) const {
  number = std::min<size_t>(number, starts_.size());
  while (number > 1 && line(number).find_first_not_of(" \t{}") == std::string_view::npos) --number;
  std::string text = text_;
  for (size_t index = 0, length = line(number).size(); index < length; ++index) {
    char& byte = text[starts_[number - 1] + index];
    if (byte != '{' && byte != '}') byte = ' ';
  }
  return text;
}

}  // namespace driver::lsp
