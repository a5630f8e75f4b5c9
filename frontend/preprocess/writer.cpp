#include "frontend/preprocess/writer.h"

#include <fmt/core.h>

#include "frontend/ast/limits.h"
#include "frontend/preprocess/lexer.h"
#include "frontend/preprocess/messages.h"

namespace frontend::preprocessor {
namespace {

/// A longer gap is bridged by a marker.
constexpr uint32_t maxBlankLines = 8;

}  // namespace

void Writer::write(const Token& token, const Token& anchor) {
  Spot spot = anchor.origin.spot;
  bool leavesRow = spot < row_.first || spot >= row_.second;
  // To an assembler a line end means something, so a statement that spans rows stays on one line.
  bool breaksLine = spot != previousAnchor_ && leavesRow && (anchor.startsLine || (hasMarkers_ && !isAssembly_));
  if (breaksLine || previous_.isEnd()) {
    moveTo(spot);
    indent(spot);
    if (token.isHash() && !isAssembly_) text_ += ' ';
  } else if (token.followsSpace || wouldJoin(token)) {
    text_ += ' ';
  }
  origins_.addToken(text_.size(), token.origin);
  text_ += token.text;
  previous_ = token;
  previousAnchor_ = spot;
  if (text_.size() > frontend::limits::sourceBytes) {
    messages_.fatal(token.origin,
                    fmt::format("the preprocessed text is larger than {} MiB", frontend::limits::sourceBytes >> 20));
  }
}

void Writer::writeDirective(std::string_view text, Origin origin) {
  moveTo(origins_.useOf(origin));
  origins_.addToken(text_.size(), origin);
  text_.append(text) += '\n';
  ++label_.line;
}

void Writer::mark(const Label& label, std::string_view flag) {
  endLine();
  label_ = label;
  if (hasMarkers_) {
    text_ += fmt::format("# {} {}{}{}\n", label.line, quote(label.file), flag, label.isSystem ? " 3 4" : "");
  }
}

void Writer::moveTo(Spot spot) {
  endLine();
  row_ = origins_.rowAround(spot);
  Label label = origins_.labelAt(spot);
  bool isNear = label.line >= label_.line && label.line - label_.line <= maxBlankLines;
  if (!isNear || label.file != label_.file || label.isSystem != label_.isSystem) return mark(label, "");
  if (hasMarkers_) text_.append(label.line - label_.line, '\n');
  label_.line = label.line;
}

void Writer::endLine() {
  if (previous_.isEnd()) return;
  text_ += '\n';
  ++label_.line;
  previous_ = {};
}

void Writer::indent(Spot spot) {
  constexpr uint32_t maxIndent = 200;
  origins_.listFile(label_.file);
  text_.append(std::min(spot - row_.first, maxIndent), ' ');
}

/// Whether the token, written right after the previous one, would be read as part of it.
bool Writer::wouldJoin(const Token& token) const {
  bool areNeighbours = previous_.text.data() + previous_.text.size() == token.text.data();
  if (areNeighbours || previous_.kind == Kind::String || previous_.kind == Kind::Character) return false;
  if (previous_.is("/") && (token.text.starts_with('/') || token.text.starts_with('*'))) return true;
  if ((previous_.is(".") && token.text.starts_with('.')) || (previous_.is("%:") && token.text.starts_with('%'))) {
    return true;
  }
  std::string joined = std::string(previous_.text).append(token.text.substr(0, 2));
  return firstToken(joined, isAssembly_).length > previous_.text.size();
}

std::string Writer::finish() {
  endLine();
  return std::move(text_);
}

}  // namespace frontend::preprocessor
