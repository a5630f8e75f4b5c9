#pragma once

#include <string_view>

#include "frontend/ast/origins.h"
#include "support/diagnostics.h"
#include "support/warnings.h"

namespace frontend::preprocessor {

/// Sends the preprocessor's messages to Diagnostics, as the pragmas so far allow.
class Messages {
 public:
  Messages(const Origins& origins, support::Diagnostics& diagnostics) : origins_(origins), diagnostics_(diagnostics) {}

  void error(Origin origin, std::string_view message);
  /// An error after which there is no point in going on.
  [[noreturn]] void fatal(Origin origin, std::string_view message);
  /// Returns whether it was shown.
  bool warning(support::Warning warning, Origin origin, std::string_view message);
  void note(Origin origin, std::string_view message);

  bool isPedantic() const { return pragmas_.current().severityOf(support::Warning::Pedantic, false).has_value(); }

  /// Obeys `#pragma GCC diagnostic TEXT`. The compiler proper sees the pragma too, and says what is wrong with it.
  void diagnosticPragma(std::string_view text) { pragmas_.apply(text); }

  /// Throws support::ReportedError if there has been an error.
  void stopIfFailed() const;

 private:
  const Origins& origins_;
  support::Diagnostics& diagnostics_;
  support::DiagnosticPragmas pragmas_{diagnostics_.warningSettings()};
  unsigned errorsBefore_ = diagnostics_.errorCount();
  unsigned warnings_ = 0;
};

}  // namespace frontend::preprocessor
