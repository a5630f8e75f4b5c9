#include "frontend/ast/reporter.h"

#include <fmt/core.h>

#include <algorithm>

#include "support/errors.h"

namespace frontend {

void Reporter::error(Position position, std::string_view message) {
  report(support::Severity::Error, position, message);
}

void Reporter::warning(support::Warning warning, Position position, std::string_view message) {
  const support::WarningSettings& settings = settingsAt(position);
  std::optional<support::Severity> severity = severityAt(warning, position);
  lastWasHidden_ = !severity;
  if (severity) report(*severity, position, settings.named(warning, *severity, message));
}

void Reporter::pedantic(Position position, std::string_view message) {
  auto after = std::ranges::upper_bound(extensions_, position, {}, &std::pair<Position, Position>::first);
  lastWasHidden_ = after != extensions_.begin() && position < after[-1].second;
  if (!lastWasHidden_) warning(support::Warning::Pedantic, position, message);
}

void Reporter::note(Position position, std::string_view message) {
  if (!lastWasHidden_) diagnostics_.report(support::Severity::Note, map_.place(position), message);
}

bool Reporter::isEnabled(support::Warning warning, Position position) const {
  return severityAt(warning, position).has_value();
}

void Reporter::diagnosticPragma(Position position, std::string_view text) {
  if (std::optional<std::string> problem = pragmas_.apply(text)) {
    return warning(support::Warning::Pragmas, position, *problem);
  }
  settingsAfterPragmas_.emplace_back(position, pragmas_.current());
}

std::optional<support::Severity> Reporter::severityAt(support::Warning warning, Position position) const {
  bool isAboutSpelling = warning == support::Warning::Pedantic;
  bool isSystem = isAboutSpelling ? map_.isInSystemHeader(position) : map_.isSystemCode(position);
  return settingsAt(position).severityOf(warning, isSystem);
}

const support::WarningSettings& Reporter::settingsAt(Position position) const {
  auto after = std::ranges::upper_bound(settingsAfterPragmas_, position, {}, [](const auto& one) { return one.first; });
  return after == settingsAfterPragmas_.begin() ? diagnostics_.warningSettings() : after[-1].second;
}

void Reporter::report(support::Severity severity, Position position, std::string_view message) {
  bool isWarning = severity == support::Severity::Warning;
  lastWasHidden_ = isWarning && ++warnings_ > support::Diagnostics::maxWarnings;
  if (lastWasHidden_) return;
  map_.report(diagnostics_, severity, position, message);
  if (isWarning && warnings_ == support::Diagnostics::maxWarnings) note(position, "further warnings are not shown");
}

void Reporter::stopIfFailed() const {
  if (hasFailed()) throw support::ReportedError();
}

Position Reporter::end() const {
  return map_.text().find_last_not_of(" \t\r\n") + 1;
}

}  // namespace frontend
