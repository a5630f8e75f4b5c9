#include "driver/text/diff.h"

#include <fmt/core.h>

#include <algorithm>
#include <dtl/dtl.hpp>
#include <sstream>
#include <vector>

#include "driver/text/text.h"

namespace driver {
namespace {

/// Finding the shortest diff is quadratic at worst. Past this many lines, only the start of the change is compared.
constexpr size_t maxComparedLines = 20000;

/// The terminal's code for red, green or cyan, or none.
std::string_view colourOf(std::string_view line) {
  if (line.starts_with('-')) return "31";
  if (line.starts_with('+')) return "32";
  return line.starts_with('@') ? "36" : "";
}

std::string colourDiff(std::string_view diff) {
  std::string coloured;
  for (const std::string& line : splitLines(diff)) coloured += fmt::format("\x1b[{}m{}\x1b[0m\n", colourOf(line), line);
  return coloured;
}

}  // namespace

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
