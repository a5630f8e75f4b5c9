#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace support {

enum class Severity : uint8_t { Note, Remark, Warning, Error };

/// Where a message points. Lines and columns count from 1; a column counts bytes.
struct Place {
  std::string_view file;
  uint32_t line = 1;
  uint32_t column = 1;
  std::string_view lineText;  ///< Quoted under the message, unless empty.
};

/// The place of byte `offset` in `text`. Scans from the start, so it suits one-off errors.
Place placeAt(std::string_view file, std::string_view text, size_t offset);

struct DiagnosticOptions {
  bool colour = false;
  bool hideWarnings = false;       ///< -w
  bool warningsAreErrors = false;  ///< -Werror
};

/// Collects messages as `FILE:LINE:COLUMN: error: ...` with the source line and a caret.
class Diagnostics {
 public:
  /// The error after this many ends the run with ReportedError.
  static constexpr unsigned maxErrors = 50;

  explicit Diagnostics(DiagnosticOptions options = {}) : options_(options) {}

  /// A note belongs to the message before it, and is hidden when that one is.
  void report(Severity severity, const Place& place, std::string_view message);

  unsigned errorCount() const { return errorCount_; }

  /// Hands over everything reported since the last call.
  std::string takeText();

 private:
  void quoteLine(const Place& place);
  std::string painted(std::string_view text, std::string_view colour) const;

  DiagnosticOptions options_;
  std::string text_;
  unsigned errorCount_ = 0;
  bool lastWasHidden_ = false;
};

}  // namespace support
