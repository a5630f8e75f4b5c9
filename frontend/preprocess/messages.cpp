#include "frontend/preprocess/messages.h"

#include "support/errors.h"

namespace frontend::preprocessor {
using support::Severity;

void Messages::error(Origin origin, std::string_view message) {
  origins_.report(diagnostics_, Severity::Error, origin, message);
}

void Messages::fatal(Origin origin, std::string_view message) {
  error(origin, message);
  throw support::ReportedError();
}

bool Messages::warning(support::Warning warning, Origin origin, std::string_view message) {
  const support::WarningSettings& settings = pragmas_.current();
  // A #warning in a system header is there for the user to read.
  bool isSystem = warning != support::Warning::Cpp && origins_.isInSystemHeader(origin);
  std::optional<Severity> severity = settings.severityOf(warning, isSystem);
  if (!severity || (severity == Severity::Warning && ++warnings_ > support::Diagnostics::maxWarnings)) return false;
  origins_.report(diagnostics_, *severity, origin, settings.named(warning, *severity, message));
  return true;
}

void Messages::note(Origin origin, std::string_view message) {
  origins_.report(diagnostics_, Severity::Note, origin, message);
}

void Messages::stopIfFailed() const {
  if (diagnostics_.errorCount() > errorsBefore_) throw support::ReportedError();
}

}  // namespace frontend::preprocessor
