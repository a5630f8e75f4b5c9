#pragma once

#include <string>
#include <vector>

#include "driver/testing/check_run.h"

namespace driver {

struct NamedResult {
  std::string source;
  std::string name;
  CheckResult result;
};

/// The results as the XML that graders and CI services read.
std::string junitReport(const std::vector<NamedResult>& results);

}  // namespace driver
