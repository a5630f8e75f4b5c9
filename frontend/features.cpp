#include "frontend/features.h"

#include "frontend/library/c_library.h"
#include "frontend/sema/declarations/attributes.h"
#include "frontend/sema/expressions/atomics.h"
#include "frontend/sema/expressions/builtins.h"

namespace frontend {

bool hasAttribute(std::string_view name) {
  return AttributeChecker::isKnown(name);
}

bool hasBuiltin(std::string_view name) {
  constexpr std::string_view prefix = "__builtin_";
  if (BuiltinChecker::isKnown(name) || AtomicChecker::isKnown(name)) return true;
  bool isKeyword = name == "__builtin_va_arg" || name == "__builtin_offsetof" || name == "__builtin_types_compatible_p";
  return isKeyword || findLibraryFunction(name.starts_with(prefix) ? name.substr(prefix.size()) : name);
}

}  // namespace frontend
