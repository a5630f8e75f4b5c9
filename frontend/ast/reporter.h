#pragma once

#include <string_view>

#include "frontend/ast/source_map.h"
#include "support/diagnostics.h"

namespace frontend {

/// Sends messages about positions to Diagnostics.
class Reporter {
 public:
  Reporter(SourceMap& map, support::Diagnostics& diagnostics) : map_(map), diagnostics_(diagnostics) {}

  void error(Position position, std::string_view message);
  void warning(Position position, std::string_view message);
  void note(Position position, std::string_view message);

  /// Reports that `construct` belongs to C alone, with optional advice on what to write instead.
  void notSysY(Position position, std::string_view construct, std::string_view advice = {});
  void notCoreC(Position position, std::string_view construct, std::string_view advice = {});

  /// Throws support::ReportedError if this file has had an error.
  void stopIfFailed() const;
  bool hasFailed() const { return diagnostics_.errorCount() > errorsBefore_; }

  /// Where a message with no place of its own points: just after the last thing in the file.
  Position end() const;

 private:
  /// A generated file can draw a warning on every line.
  static constexpr unsigned maxWarnings = 200;

  SourceMap& map_;
  support::Diagnostics& diagnostics_;
  unsigned errorsBefore_ = diagnostics_.errorCount();
  unsigned warnings_ = 0;
};

}  // namespace frontend
