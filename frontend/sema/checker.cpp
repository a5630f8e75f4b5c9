#include "frontend/sema/checker.h"

namespace frontend {

void Checker::abandon(Position position, fmt::string_view format, fmt::format_args values) const {
  reporter_.error(position, fmt::vformat(format, values));
  throw Abandoned();
}

void Checker::failWithEarlier(Position position, const std::string& message, const Symbol& earlier) const {
  reporter_.error(position, message);
  if (!earlier.isLibrary) reporter_.note(earlier.position, fmt::format("'{}' is declared here", earlier.name->text));
  throw Abandoned();
}

void Checker::failNotSysY(Position position, Feature feature, std::string_view construct,
                          std::string_view advice) const {
  reporter_.error(position, notSysY(feature, construct, advice));
  throw Abandoned();
}

void Checker::extension(Position position, std::string_view what) const {
  if (features_.cKeywords) reporter_.pedantic(position, fmt::format("ISO C does not allow {}", what));
}

}  // namespace frontend
