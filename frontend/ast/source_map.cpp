#include "frontend/ast/source_map.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iterator>

#include "frontend/ast/limits.h"

namespace frontend {
namespace {

/// Matching takes time for each place on a line, so a longer one is shown as the preprocessor left it.
constexpr size_t longestMatchedLine = 2000;

std::vector<Position> findRowStarts(std::string_view text) {
  std::vector<Position> starts{0};
  for (Position at = 0; at < text.size(); ++at) {
    bool endsRow = text[at] == '\n' || (text[at] == '\r' && !text.substr(at + 1).starts_with('\n'));
    if (endsRow) starts.push_back(at + 1);
  }
  return starts;
}

std::string_view rowText(std::string_view text, const std::vector<Position>& starts, size_t row) {
  if (row >= starts.size()) return {};
  size_t end = row + 1 < starts.size() ? starts[row + 1] - 1 : text.size();
  return text.substr(starts[row], end - starts[row]);
}

/// The offsets of the bytes of a line that are neither white space nor in a comment.
std::vector<size_t> visibleBytes(std::string_view line) {
  std::vector<size_t> offsets;
  bool quoted = false;
  for (size_t at = 0; at < line.size(); ++at) {
    std::string_view rest = line.substr(at);
    if (!quoted && rest.starts_with("//")) break;
    if (!quoted && rest.starts_with("/*")) {
      at = std::min(line.find("*/", at + 2), line.size()) + 1;
      continue;
    }
    if (line[at] == '"' && (at == 0 || line[at - 1] != '\\')) quoted = !quoted;
    if (static_cast<unsigned char>(line[at]) > ' ') offsets.push_back(at);
  }
  return offsets;
}

/// Finds the byte of `written` that became byte `offset` of `expanded`, by matching the two lines from
/// either end. What neither end reaches came from a macro, so the answer is the first macro's name.
size_t offsetBeforeExpansion(std::string_view written, std::string_view expanded, size_t offset) {
  std::vector<size_t> from = visibleBytes(written);
  std::vector<size_t> to = visibleBytes(expanded);
  if (from.empty()) return 0;
  size_t wanted = std::ranges::lower_bound(to, offset) - to.begin();
  size_t shorter = std::min(from.size(), to.size());
  size_t prefix = 0;
  while (prefix < shorter && written[from[prefix]] == expanded[to[prefix]]) ++prefix;
  size_t suffix = 0;
  while (suffix < shorter && written[from.rbegin()[suffix]] == expanded[to.rbegin()[suffix]]) ++suffix;

  size_t beforeEnd = to.size() - wanted;
  bool isInSuffix = wanted >= prefix && beforeEnd <= suffix;
  size_t match = isInSuffix ? from.size() - beforeEnd : std::min(wanted, prefix);
  bool justAfterToken = wanted == to.size() || to[wanted] != offset;
  if (match == from.size() || (justAfterToken && match > 0)) return from[match - 1] + 1;
  return from[match];
}

}  // namespace

std::string_view withoutByteOrderMark(std::string_view text) {
  constexpr std::string_view mark = "\xEF\xBB\xBF";
  return text.starts_with(mark) ? text.substr(mark.size()) : text;
}

SourceMap::SourceMap(std::string_view name, std::string_view text)
    : text_(text), rowStarts_(findRowStarts(text)), files_{std::string(name)} {}

void SourceMap::addMarker(Position marker, std::string_view file, uint32_t line, std::string_view flags) {
  if (file.starts_with('<')) file = files_.front();  // <stdin>, <built-in> and <command-line>
  size_t index = std::ranges::find(files_, file) - files_.begin();
  if (index == files_.size() && index < UINT16_MAX) files_.emplace_back(file);
  markers_.push_back({rowOf(marker) + 1, line, static_cast<uint16_t>(std::min(index, files_.size() - 1)),
                      flags.find('3') != std::string_view::npos});
}

bool SourceMap::isInSystemHeader(Position position) const {
  auto after = std::ranges::upper_bound(markers_, rowOf(position), {}, &Marker::row);
  return after != markers_.begin() && after[-1].isSystem;
}

uint32_t SourceMap::rowOf(Position position) const {
  return std::ranges::upper_bound(rowStarts_, position) - rowStarts_.begin() - 1;
}

support::Location SourceMap::locate(Position position) const {
  uint32_t row = rowOf(position);
  auto column = static_cast<uint16_t>(std::min<uint32_t>(position - rowStarts_[row] + 1, UINT16_MAX));
  auto after = std::ranges::upper_bound(markers_, row, {}, &Marker::row);
  if (after == markers_.begin()) return {.line = row + 1, .column = column};
  const Marker& marker = after[-1];
  return {.line = marker.line + (row - marker.row), .column = column, .file = marker.file};
}

const SourceMap::Original& SourceMap::original(uint16_t file) {
  auto [entry, isNew] = originals_.try_emplace(file);
  Original& original = entry->second;
  std::error_code notRegular;
  if (isNew && std::filesystem::file_size(files_[file], notRegular) <= limits::sourceBytes) {
    std::ifstream stream(files_[file], std::ios::binary);
    original.text.assign(std::istreambuf_iterator<char>(stream), {});
    original.rowStarts = findRowStarts(original.text);
  }
  return original;
}

support::Place SourceMap::place(Position position) {
  support::Location location = locate(position);
  uint32_t row = rowOf(position);
  size_t offset = position - rowStarts_[row];
  std::string_view line = rowText(text_, rowStarts_, row);
  if (!markers_.empty() && line.size() <= longestMatchedLine) {
    const Original& file = original(location.file);
    std::string_view written = withoutByteOrderMark(rowText(file.text, file.rowStarts, location.line - 1));
    if (!written.empty() && written.size() <= longestMatchedLine) {
      offset = offsetBeforeExpansion(written, line, offset);
      line = written;
    }
  }
  return {files_[location.file], location.line, static_cast<uint32_t>(offset + 1), line};
}

}  // namespace frontend
