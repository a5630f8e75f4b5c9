#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "midend/ir/symbol.h"

namespace frontend {

enum class Dialect : uint8_t { SysY, SysYExt, C };

/// In order of age, so that they can be compared.
enum class Standard : uint8_t { C89, C99, C11, C17 };

enum class Visibility : uint8_t { Default, Hidden, Protected };

inline std::optional<Visibility> visibilityNamed(std::string_view word) {
  if (word == "default") return Visibility::Default;
  if (word == "protected") return Visibility::Protected;
  return word == "hidden" || word == "internal" ? std::optional(Visibility::Hidden) : std::nullopt;
}

struct Options {
  Dialect dialect = Dialect::SysY;
  Standard standard = Standard::C17;
  bool gnu = true;            ///< -std=gnu17 and not -std=c17: `asm` and `typeof` are keywords, and trigraphs are off.
  bool gnu89Inline = false;   ///< -fgnu89-inline, which C89 implies.
  bool unsignedChar = false;  ///< -funsigned-char
  bool common = false;        ///< -fcommon: tentative definitions in several files are one variable.
  Visibility visibility = Visibility::Default;  ///< -fvisibility=, for definitions that name none.

  bool freestanding = false;                ///< -ffreestanding, which also sets `noBuiltin`.
  bool noBuiltin = false;                   ///< -fno-builtin: no library function is known by its name.
  std::vector<std::string> noBuiltinNames;  ///< -fno-builtin-NAME

  bool mathSetsErrno = true;  ///< Not -fno-math-errno.

  ir::CodeOptions code;  ///< Goes into the module.

  bool optimise = false;      ///< -O2
  bool wholeProgram = false;  ///< -fwhole-program. A SysY file is always a whole program.
  bool checked = false;       ///< --checked
  bool debugInfo = false;     ///< -g
};

}  // namespace frontend
