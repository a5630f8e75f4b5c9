#pragma once

#include <string>
#include <string_view>

#include "frontend/preprocess/token.h"

namespace frontend::preprocessor {
class Messages;

/// Turns tokens into text, and records the origin of each.
class Writer {
 public:
  Writer(Origins& origins, Messages& messages, bool hasMarkers, bool isAssembly)
      : origins_(origins), messages_(messages), hasMarkers_(hasMarkers), isAssembly_(isAssembly) {}

  /// `anchor` is the token of the program's text that this one is, or replaces. It decides the line.
  void write(const Token& token, const Token& anchor);
  /// Writes a directive on a line of its own.
  void writeDirective(std::string_view text, Origin origin);

  /// Says that the next line is the one that `label` describes. `flag` is a marker's " 1" on entering a file, " 2" on
  /// coming back, or empty.
  void mark(const Label& label, std::string_view flag);
  /// Goes to the start of the line that holds `spot`.
  void moveTo(Spot spot);

  std::string finish();

 private:
  void endLine();
  void indent(Spot spot);
  bool wouldJoin(const Token& token) const;

  Origins& origins_;
  Messages& messages_;
  bool hasMarkers_;
  bool isAssembly_;
  std::string text_;
  Label label_;                ///< Of the line being written.
  std::pair<Spot, Spot> row_;  ///< Its spots.
  Token previous_;             ///< On that line; the end if there is none.
  Spot previousAnchor_ = noSpot;
};

}  // namespace frontend::preprocessor
