#include "frontend/irgen/library_effects.h"

#include <algorithm>
#include <array>

namespace frontend {
namespace {

constexpr auto sysyFunctions =
    std::to_array<std::string_view>({"getint", "getch", "getfloat", "getarray", "getfarray", "putint", "putch",
                                     "putfloat", "putarray", "putfarray", "putf", "_sysy_starttime", "_sysy_stoptime"});

/// These read only through their arguments, write nothing, not even errno, and return no pointer.
constexpr auto pureFunctions =
    std::to_array<std::string_view>({"strlen", "strcmp", "strncmp", "memcmp", "floor", "floorf", "ceil", "ceilf",
                                     "trunc", "truncf", "round", "roundf"});

template <size_t Count>
bool isAmong(std::string_view name, const std::array<std::string_view, Count>& names) {
  return std::ranges::find(names, name) != names.end();
}

}  // namespace

bool isInSysYLibrary(std::string_view name) {
  return isAmong(name, sysyFunctions);
}

ir::Effects libraryEffects(const Symbol& function) {
  ir::Effects effects;
  effects.neverReturns = function.isNoReturn;
  bool isPure = !function.isLibrary && function.type->hasPrototype && isAmong(function.name->text, pureFunctions);
  if (!function.isLibrary && !isPure) return effects;
  effects = {.reads = {}, .writes = {}, .isObservable = !isPure, .mayNotReturn = false, .keepsPointers = false};
  for (const Type* parameter : function.type->parameters) {
    if (!parameter->isPointer()) continue;
    if (isPure || parameter->element->isConst()) {
      effects.reads.arguments = true;
    } else {
      effects.writes.arguments = true;
    }
  }
  return effects;
}

}  // namespace frontend
