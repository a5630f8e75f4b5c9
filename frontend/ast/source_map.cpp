#include "frontend/ast/source_map.h"

namespace frontend {
namespace {

std::vector<uint32_t> findRowStarts(std::string_view text) {
  std::vector<uint32_t> starts{0};
  for (uint32_t at = 0; at < text.size(); ++at) {
    bool endsRow = text[at] == '\n' || (text[at] == '\r' && !text.substr(at + 1).starts_with('\n'));
    if (endsRow) starts.push_back(at + 1);
  }
  return starts;
}

}  // namespace

std::string_view withoutByteOrderMark(std::string_view text) {
  constexpr std::string_view mark = "\xEF\xBB\xBF";
  return text.starts_with(mark) ? text.substr(mark.size()) : text;
}

SourceMap::SourceMap(std::string_view name, std::string_view text, const Origins* preprocessed)
    : text_(text), origins_(preprocessed != nullptr ? *preprocessed : own_) {
  if (preprocessed != nullptr) return;
  Spot start = own_.addReading(own_.keep(SourceText{text, findRowStarts(text)}), {own_.keep(std::string(name))});
  own_.addToken(0, {start});
  own_.listFile(name);
}

void SourceMap::addMarker(Position marker, std::string_view file, uint32_t line, std::string_view flags) {
  if (&origins_ != &own_) return;
  auto hasFlag = [&](char flag) { return flags.find(flag) != std::string_view::npos; };
  if (file.starts_with('<')) file = files().front();  // <stdin>, <built-in> and <command-line>
  Spot spot = useAt(marker);
  Spot includedAt = own_.labelAt(spot).includedAt;
  if (hasFlag('1')) includedAt = spot;
  if (hasFlag('2') && includedAt != noSpot) includedAt = own_.labelAt(includedAt).includedAt;
  own_.relabelAfter(spot, {own_.keep(std::string(file)), line, hasFlag('3'), includedAt});
  own_.listFile(file);
}

}  // namespace frontend
