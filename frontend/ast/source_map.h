#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "support/diagnostics.h"
#include "support/location.h"

namespace frontend {

/// A byte offset into the text being compiled.
using Position = uint32_t;

std::string_view withoutByteOrderMark(std::string_view text);

/// Turns positions into the file, line and column that the user wrote, following the preprocessor's line markers.
class SourceMap {
 public:
  SourceMap(std::string_view name, std::string_view text);

  std::string_view text() const { return text_; }
  const std::deque<std::string>& files() const { return files_; }

  /// Says that the line after the one at `marker` is line `line` of `file`. Markers must come in order.
  /// `flags` is what follows the file's name in the marker, such as ` 1 3`.
  void addMarker(Position marker, std::string_view file, uint32_t line, std::string_view flags = {});

  bool isInSystemHeader(Position position) const;

  /// Cheap; in preprocessed text the column may be off, since the preprocessor squeezes spaces.
  support::Location locate(Position position) const;

  /// The place for a message, with the line and column as they are in the user's file.
  support::Place place(Position position);

 private:
  struct Marker {
    uint32_t row;  ///< The first row of the text that it governs.
    uint32_t line;
    uint16_t file;
    bool isSystem;
  };
  struct Original {
    std::string text;
    std::vector<Position> rowStarts;
  };

  uint32_t rowOf(Position position) const;
  const Original& original(uint16_t file);

  std::string_view text_;
  std::vector<Position> rowStarts_;
  std::deque<std::string> files_;
  std::vector<Marker> markers_;
  std::map<uint16_t, Original> originals_;
};

}  // namespace frontend
