#include "frontend/features.h"

namespace frontend {

bool hasAttribute(std::string_view /*name*/) {
  return false;
}

bool hasBuiltin(std::string_view name) {
  return name == "__builtin_va_start" || name == "__builtin_va_copy" || name == "__builtin_va_end" ||
         name == "__builtin_va_arg";
}

}  // namespace frontend
