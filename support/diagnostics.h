#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "support/warning_settings.h"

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

/// A message for a program to read.
struct Message {
  Severity severity;
  std::string file;
  uint32_t line;
  uint32_t column;
  std::string text;
};

struct DiagnosticOptions {
  bool colour = false;
  WarningSettings warnings;
};

/// Collects messages as `FILE:LINE:COLUMN: error: ...` with the source line and a caret.
class Diagnostics {
 public:
  /// The error after this many ends the run with ReportedError.
  static constexpr unsigned maxErrors = 50;
  /// A generated file can draw a warning on every line, so those who report them stop at this many.
  static constexpr unsigned maxWarnings = 200;

  explicit Diagnostics(DiagnosticOptions options = {}) : options_(std::move(options)) {}

  void report(Severity severity, const Place& place, std::string_view message);

  /// As the command line has them. Whoever reports a warning asks these first.
  const WarningSettings& warningSettings() const { return options_.warnings; }

  unsigned errorCount() const { return errorCount_; }

  const std::vector<Message>& messages() const { return messages_; }

  /// Hands over everything reported since the last call.
  std::string takeText();

 private:
  void quoteLine(const Place& place);
  std::string painted(std::string_view text, std::string_view colour) const;

  DiagnosticOptions options_;
  std::string text_;
  std::vector<Message> messages_;
  unsigned errorCount_ = 0;
};

}  // namespace support
