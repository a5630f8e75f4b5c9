#include "driver/messages.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <dtl/dtl.hpp>
#include <sstream>
#include <vector>

#include "driver/system/files.h"
#include "driver/text.h"

namespace driver {
namespace {

/// Finding the shortest diff is quadratic at worst. Past this many lines, only the start of the change is compared.
constexpr size_t maxComparedLines = 20000;

std::string colourDiff(std::string_view diff) {
  std::string coloured;
  for (const std::string& line : splitLines(diff)) {
    const char* colour = line.starts_with('-')   ? "31"
                         : line.starts_with('+') ? "32"
                         : line.starts_with('@') ? "36"
                                                 : "";
    coloured += fmt::format("\x1b[{}m{}\x1b[0m\n", colour, line);
  }
  return coloured;
}

}  // namespace

bool wantsColour(int descriptor) {
  const char* refusal = std::getenv("NO_COLOR");
  return isatty(descriptor) != 0 && (refusal == nullptr || *refusal == '\0');
}

void printMessage(std::string_view kind, std::string_view text) {
  if (wantsColour(STDERR_FILENO)) {
    printError(fmt::format("\x1b[1msinter:\x1b[0m \x1b[1;31m{}:\x1b[0m {}\n", kind, text));
  } else {
    printError(fmt::format("sinter: {}: {}\n", kind, text));
  }
}

std::string unifiedDiff(std::string_view before, std::string_view after, std::string_view beforeName,
                        std::string_view afterName, bool colour) {
  std::vector<std::string> oldLines = splitLines(before);
  std::vector<std::string> newLines = splitLines(after);
  size_t limit = std::ranges::mismatch(oldLines, newLines).in1 - oldLines.begin() + maxComparedLines;
  bool shortened = std::max(oldLines.size(), newLines.size()) > limit;
  oldLines.resize(std::min(oldLines.size(), limit));
  newLines.resize(std::min(newLines.size(), limit));

  dtl::Diff<std::string> diff(oldLines, newLines);
  diff.onHuge();
  diff.compose();
  diff.composeUnifiedHunks();
  std::ostringstream text;
  text << "--- " << beforeName << "\n+++ " << afterName << "\n";
  diff.printUnifiedFormat(text);
  if (shortened) text << "(lines after " << limit << " are not compared)\n";
  return colour ? colourDiff(text.str()) : text.str();
}

}  // namespace driver
