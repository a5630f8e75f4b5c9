#include "frontend/ast/reporter.h"

#include <fmt/core.h>

#include "support/errors.h"

namespace frontend {

void Reporter::error(Position position, std::string_view message) {
  diagnostics_.report(support::Severity::Error, map_.place(position), message);
}

void Reporter::warning(Position position, std::string_view message) {
  if (++warnings_ > maxWarnings) return;
  diagnostics_.report(support::Severity::Warning, map_.place(position), message);
  if (warnings_ == maxWarnings) note(position, "further warnings are not shown");
}

void Reporter::note(Position position, std::string_view message) {
  diagnostics_.report(support::Severity::Note, map_.place(position), message);
}

void Reporter::notSysY(Position position, std::string_view construct, std::string_view advice) {
  error(position,
        fmt::format("{} is not SysY (a .c file accepts it){}{}", construct, advice.empty() ? "" : "; ", advice));
}

void Reporter::notCoreC(Position position, std::string_view construct, std::string_view advice) {
  error(position, fmt::format("{} is not part of Core C{}{}", construct, advice.empty() ? "" : "; ", advice));
}

void Reporter::stopIfFailed() const {
  if (hasFailed()) throw support::ReportedError();
}

Position Reporter::end() const {
  return map_.text().find_last_not_of(" \t\r\n") + 1;
}

}  // namespace frontend
