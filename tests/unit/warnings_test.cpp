#include "support/warnings.h"

#include <doctest/doctest.h>

#include "driver/options/options.h"
#include "support/diagnostics.h"

namespace support {
namespace {

std::optional<Severity> severityWith(const std::vector<std::string>& flags, Warning warning, bool isSystem = false) {
  return driver::parseOptions(flags).warnings.severityOf(warning, isSystem);
}

}  // namespace

TEST_CASE("a warning's name overrules its group and -Wall, in any order") {
  CHECK(!severityWith({}, Warning::UnusedVariable));
  CHECK(severityWith({"-Wall"}, Warning::UnusedVariable) == Severity::Warning);
  CHECK(!severityWith({"-Wno-unused-variable", "-Wall"}, Warning::UnusedVariable));
  CHECK(!severityWith({"-Wno-unused", "-Wall"}, Warning::UnusedVariable));
  CHECK(severityWith({"-Wunused-variable", "-Wno-unused"}, Warning::UnusedVariable) == Severity::Warning);
  CHECK(!severityWith({"-Wformat=0"}, Warning::Format));
}

TEST_CASE("-Werror=NAME turns a warning on, and -Wno-error=NAME does not") {
  CHECK(severityWith({"-Werror=unused-variable"}, Warning::UnusedVariable) == Severity::Error);
  CHECK(!severityWith({"-Wno-error=unused-variable"}, Warning::UnusedVariable));
  CHECK(severityWith({"-Wno-error=format", "-Werror"}, Warning::Format) == Severity::Warning);
  CHECK(!severityWith({"-Werror"}, Warning::Format, true));
}

TEST_CASE("an error by default is a warning only where the user allows it") {
  CHECK(severityWith({"-w"}, Warning::IntConversion) == Severity::Error);
  CHECK(severityWith({}, Warning::IntConversion, true) == Severity::Error);
  for (const char* flag : {"-fpermissive", "-std=gnu89", "-Wno-error=int-conversion"}) {
    CHECK(severityWith({flag}, Warning::IntConversion) == Severity::Warning);
  }
}

TEST_CASE("-pedantic-errors refuses what the chosen standard forbids, and no more") {
  CHECK(!severityWith({}, Warning::Pedantic));
  CHECK(severityWith({"-pedantic"}, Warning::Pedantic) == Severity::Warning);
  CHECK(severityWith({"-pedantic-errors"}, Warning::PointerSign) == Severity::Error);
  CHECK(severityWith({"-pedantic-errors"}, Warning::Format) == Severity::Warning);
  CHECK(severityWith({"-pedantic-errors", "-std=c89"}, Warning::ImplicitInt) == Severity::Warning);
}

}  // namespace support
