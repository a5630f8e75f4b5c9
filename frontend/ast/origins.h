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

/// A byte offset into the text being compiled. For C, that is the preprocessor's output.
using Position = uint32_t;

/// A byte of a file as the user wrote it. Each reading of a file has a range of its own, so a spot also says how the
/// file came to be included.
using Spot = uint32_t;
constexpr Spot noSpot = 0;

/// Where a token comes from.
struct Origin {
  Spot spot = noSpot;      ///< Where it is spelled.
  uint32_t expansion = 0;  ///< If that is in a macro's definition, which use of the macro produced it.
};

/// The text of one file.
struct SourceText {
  std::string_view text;
  std::vector<uint32_t> rowStarts;  ///< The offset of each line that an editor shows.
};

/// What messages call a stretch of a file. `#line` and line markers change it.
struct Label {
  std::string_view file;
  uint32_t line = 1;
  bool isSystem = false;
  Spot includedAt = noSpot;
};

/// The table that leads from a position back to files, includes and macros.
///
///     position --originOf--> origin --useOf--> spot --labelAt--> file and line
class Origins {
 public:
  /// Keeps text, such as a file's bytes, for as long as the table lives.
  std::string_view keep(std::string text) { return strings_.emplace_back(std::move(text)); }
  const SourceText& keep(SourceText source) { return sources_.emplace_back(std::move(source)); }

  /// Starts a reading of a text that is kept here, and returns the spot of its first byte.
  Spot addReading(const SourceText& source, const Label& label);
  /// `label` holds from the line after `spot`. Within a reading, labels must come in order.
  void relabelAfter(Spot spot, const Label& label);
  /// Records a use of a macro, and returns its number.
  uint32_t addExpansion(std::string_view macro, bool isFunction, Origin use);
  /// Says where the text from `position` on comes from. Positions must come in order.
  void addToken(Position position, Origin origin);
  /// Gives a file a number in files(), if it has none.
  void listFile(std::string_view file);

  Origin originOf(Position position) const;
  /// The spot of the outermost macro's name, or the token's own if no macro made it.
  Spot useOf(Origin origin) const;
  /// The label with the line of `spot`.
  Label labelAt(Spot spot) const;
  /// The first spot of the line that holds `spot`, and the first after that line.
  std::pair<Spot, Spot> rowAround(Spot spot) const;

  /// The files that code comes from. A Location's file is an index into them.
  const std::vector<std::string>& files() const { return files_; }
  support::Location locate(Spot spot) const;
  support::Place place(Spot spot) const;
  /// Whether a system header spells the token, or uses the macro that made it.
  bool isInSystemHeader(Origin origin) const;
  /// The same, except for a value such as `EOF` that the user named: what is done with that is the user's doing.
  bool isSystemCode(Origin origin) const;

  /// Reports a message where the token is used, with notes on the macros and the includes that led there.
  void report(support::Diagnostics& diagnostics, support::Severity severity, Origin origin,
              std::string_view message) const;

 private:
  struct LabelledRow {
    uint32_t row;
    Label label;
  };
  struct Reading {
    Spot start;
    const SourceText* source;
    std::vector<LabelledRow> labels;

    uint32_t rowOf(Spot spot) const;
    Label labelOf(uint32_t row) const;
  };
  struct Expansion {
    std::string_view macro;
    Origin use;
    Spot outermostUse;
    bool isFunction;
  };
  /// Text that is laid out as it is at its origin.
  struct Run {
    Position position;
    Origin origin;
  };

  size_t readingIndex(Spot spot) const;
  void noteMacros(support::Diagnostics& diagnostics, Origin origin) const;
  void noteIncludes(support::Diagnostics& diagnostics, Spot spot) const;

  std::deque<std::string> strings_;
  std::deque<SourceText> sources_;
  std::vector<Reading> readings_;
  std::vector<Expansion> expansions_{Expansion{}};
  std::vector<Run> runs_;
  std::vector<std::string> files_;
  std::map<std::string, uint16_t, std::less<>> fileNumbers_;
  Spot nextSpot_ = noSpot + 1;
};

}  // namespace frontend
