#include "support/diagnostics.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "support/errors.h"

namespace support {
namespace {

struct Label {
  std::string_view word;
  std::string_view colour;
};
constexpr std::array<Label, 4> labels = {
    {{"note:", "1;36"}, {"remark:", "1;34"}, {"warning:", "1;35"}, {"error:", "1;31"}}};

/// A longer source line is quoted only around the caret.
constexpr size_t maxQuotedBytes = 160;

bool continuesCharacter(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0) == 0x80;
}

bool isControl(char byte) {
  return (static_cast<unsigned char>(byte) < ' ' && byte != '\t') || byte == '\x7f';
}

}  // namespace

Place placeAt(std::string_view file, std::string_view text, size_t offset) {
  std::string_view before = text.substr(0, offset);
  size_t lineStart = before.rfind('\n') + 1;
  std::string_view rest = text.substr(lineStart);
  return {file, static_cast<uint32_t>(std::ranges::count(before, '\n') + 1),
          static_cast<uint32_t>(before.size() - lineStart + 1), rest.substr(0, rest.find('\n'))};
}

void Diagnostics::report(Severity severity, const Place& place, std::string_view message) {
  if (severity == Severity::Error && ++errorCount_ > maxErrors) {
    text_ += fmt::format("sinter: stopping after {} errors\n", maxErrors);
    throw ReportedError();
  }
  messages_.push_back({severity, std::string(place.file), place.line, place.column, std::string(message)});
  const Label& label = labels[static_cast<size_t>(severity)];
  text_ += fmt::format("{} {} {}\n", painted(fmt::format("{}:{}:{}:", place.file, place.line, place.column), "1"),
                       painted(label.word, label.colour), message);
  if (!place.lineText.empty()) quoteLine(place);
}

std::string Diagnostics::takeText() {
  return std::exchange(text_, {});
}

void Diagnostics::quoteLine(const Place& place) {
  std::string_view line = place.lineText;
  if (line.ends_with('\r')) line.remove_suffix(1);
  size_t caret = std::min<size_t>(place.column - 1, line.size());
  size_t start = line.size() > maxQuotedBytes && caret > maxQuotedBytes / 2 ? caret - maxQuotedBytes / 2 : 0;
  std::string quoted(line.substr(start, maxQuotedBytes));
  std::ranges::replace_if(quoted, isControl, '?');

  std::string padding;
  for (char byte : std::string_view(quoted).substr(0, caret - start)) {
    if (!continuesCharacter(byte)) padding += byte == '\t' ? '\t' : ' ';
  }
  text_ += fmt::format("{:5} | {}\n      | {}{}\n", place.line, quoted, padding, painted("^", "1;32"));
}

std::string Diagnostics::painted(std::string_view text, std::string_view colour) const {
  return options_.colour ? fmt::format("\x1b[{}m{}\x1b[0m", colour, text) : std::string(text);
}

}  // namespace support
