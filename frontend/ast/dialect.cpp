#include "frontend/ast/dialect.h"

#include <fmt/core.h>

namespace frontend {

std::string notSysY(Feature feature, std::string_view construct, std::string_view advice) {
  return fmt::format("{} is not SysY ({}a .c file accepts it){}{}", construct,
                     sysyExtFeatures.*feature ? "-std=sysy-ext or " : "", advice.empty() ? "" : "; ", advice);
}

}  // namespace frontend
