#pragma once

#include <string_view>
#include <utility>
#include <vector>

#include "frontend/ast/source_map.h"
#include "support/diagnostics.h"
#include "support/warnings.h"

namespace frontend {

/// Sends messages about positions to Diagnostics.
class Reporter {
 public:
  Reporter(SourceMap& map, support::Diagnostics& diagnostics) : map_(map), diagnostics_(diagnostics) {}

  void error(Position position, std::string_view message);
  /// Hidden, a warning or an error, as the flags and the pragmas before `position` say.
  void warning(support::Warning warning, Position position, std::string_view message);
  /// For what ISO C forbids and GNU C allows: shown only with -pedantic.
  void pedantic(Position position, std::string_view message);
  /// Belongs to the message before it, and is hidden when that one is.
  void note(Position position, std::string_view message);

  /// Whether that warning would be shown there.
  bool isEnabled(support::Warning warning, Position position) const;

  /// For `__extension__`: pedantic() is silent from `begin` up to `end`. Ranges must come in order, and not overlap.
  void allowExtensions(Position begin, Position end) { extensions_.emplace_back(begin, end); }

  /// Obeys `#pragma GCC diagnostic TEXT` from `position` on. Pragmas must come in order.
  void diagnosticPragma(Position position, std::string_view text);

  /// Throws support::ReportedError if this file has had an error.
  void stopIfFailed() const;
  unsigned errorCount() const { return diagnostics_.errorCount() - errorsBefore_; }
  bool hasFailed() const { return errorCount() > 0; }

  /// Where a message with no place of its own points: just after the last thing in the file.
  Position end() const;

 private:
  const support::WarningSettings& settingsAt(Position position) const;
  std::optional<support::Severity> severityAt(support::Warning warning, Position position) const;
  void report(support::Severity severity, Position position, std::string_view message);

  SourceMap& map_;
  support::Diagnostics& diagnostics_;
  unsigned errorsBefore_ = diagnostics_.errorCount();
  unsigned warnings_ = 0;
  bool lastWasHidden_ = false;
  std::vector<std::pair<Position, Position>> extensions_;
  support::DiagnosticPragmas pragmas_{diagnostics_.warningSettings()};
  std::vector<std::pair<Position, support::WarningSettings>> settingsAfterPragmas_;
};

}  // namespace frontend
