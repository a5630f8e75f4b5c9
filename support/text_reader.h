#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace support {
class Diagnostics;

/// Splits the text form of either IR into tokens, and reports located errors.
///
/// A token is a word (letters, digits, `_`, `.` and `-`, so also a number such as `-1.5e+3`), a string in double
/// quotes, a line end, or any other single character. Blank lines and `//` comments are skipped.
class TextReader {
 public:
  TextReader(std::string_view fileName, std::string_view text, Diagnostics& diagnostics);

  /// The next token; "\n" at a line end, and empty at the end of the text.
  std::string_view peek() const { return token_; }
  bool atEnd() const { return token_.empty(); }
  bool atLineEnd() const { return atEnd() || token_ == "\n"; }
  bool atWord() const;
  bool atNumber() const;

  std::string_view take();
  bool accept(std::string_view token);
  void expect(std::string_view token);
  void expectLineEnd();

  /// `what` describes the expected word for the error message.
  std::string_view word(std::string_view what);
  /// Decimal, or `0x` and up to 64 bits of hexadecimal.
  int64_t integer();
  int64_t integer(int64_t min, int64_t max);
  /// Reads what quoteString writes.
  std::string string();
  /// Reads what quoteName writes.
  std::string name();

  /// Where the next token starts, for failAt and seek.
  size_t offset() const { return token_.data() - text_.data(); }
  void seek(size_t offset);

  /// These report the error and throw ReportedError.
  [[noreturn]] void fail(std::string_view message) const { failAt(offset(), message); }
  [[noreturn]] void failAt(size_t offset, std::string_view message) const;
  [[noreturn]] void failExpecting(std::string_view what) const;

 private:
  void scan(size_t position, bool skipLineEnds);
  size_t tokenEnd(size_t start) const;

  std::string_view fileName_;
  std::string_view text_;
  std::string_view token_;
  Diagnostics& diagnostics_;
};

/// The bytes in double quotes, with `\XX` for quotes, backslashes and whatever is not printable ASCII.
std::string quoteString(std::string_view bytes);
/// The name itself if it is one word, else quoteString of it.
std::string quoteName(std::string_view name);

}  // namespace support
