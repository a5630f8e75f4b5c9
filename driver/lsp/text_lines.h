#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/index/index.h"

namespace driver::lsp {

/// A file's text by lines. The compiler counts bytes from 1, and the protocol counts UTF-16 units from 0.
class TextLines {
 public:
  explicit TextLines(std::string text);

  const std::string& text() const { return text_; }
  /// Without its end. Empty if there is no such line.
  std::string_view line(uint32_t number) const;

  frontend::Cursor cursorAt(uint32_t line, uint32_t character) const;
  uint32_t characterOf(frontend::Cursor cursor) const;

  /// The name or number that holds the cursor or ends at it, and where that starts. It may be empty.
  std::pair<std::string_view, frontend::Cursor> wordAt(frontend::Cursor cursor) const;
  /// For a cursor in the last name of `a[i].b->c`, the names `a` and `b`. Nothing if no `.` or `->` precedes that name,
  /// and an empty name if the expression is beyond this.
  std::vector<std::string> memberPathAt(frontend::Cursor cursor) const;

  /// The text with a line turned into spaces, except for its braces. If it has nothing else, the last line before
  /// it that has is taken, since that is what the parser found unfinished.
  std::string withoutLine(uint32_t number) const;

 private:
  std::string text_;
  std::vector<size_t> starts_;
};

}  // namespace driver::lsp
