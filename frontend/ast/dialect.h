#pragma once

#include <string>
#include <string_view>

#include "frontend/options.h"

namespace frontend {

/// All that tells one dialect from another. No code asks which dialect it has, only whether it has a feature.
struct Features {
  // Tokens.
  bool directives = false;    ///< The text has been preprocessed, and may hold line markers and pragmas.
  bool cStatements = false;   ///< The keywords of C's statements, labels, `static`, `char` and `sizeof`.
  bool cKeywords = false;     ///< All the others, and with them typedefs and gcc's extensions.
  bool increment = false;     ///< `++` and `--` are operators, rather than two signs.
  bool unusualNames = false;  ///< Names may hold `$` and letters outside ASCII.
  bool numberTypes = false;   ///< A literal's suffix and size choose its type, rather than int or float.
  bool characters = false;    ///< Character constants, and strings wherever an array may stand.

  // Constructs.
  bool cOperators = false;  ///< Bit operators, `?:`, the comma, and assignments as expressions.
  bool casts = false;
  bool pointers = false;        ///< Without them, an array or a function is no value.
  bool prototypes = false;      ///< A name may be declared before, and apart from, its definition.
  bool cInitializers = false;   ///< Designators, braces round a scalar, a last comma, and floats in int arrays.
  bool variableArrays = false;  ///< An array's length need not be a constant.
  bool oldStyle = false;        ///< Implicit `int` and declarations, and parameter lists without types.
  bool tensors = false;         ///< `tensor` before a type, and the operator `@`.

  // Meaning.
  bool constIsConstant = false;       ///< A `const` variable is a compile-time value.
  bool callsSeePastLocals = false;    ///< `f()` calls the function even under a local `f`.
  bool localsHideParameters = false;  ///< A function's body is a scope of its own.
  bool wholeProgram = false;          ///< A file is a program: it has `int main()`, and nothing else is visible.
  bool sysyLibrary = false;           ///< That library is predeclared, and C's and gcc's builtins are not.
};

constexpr Features sysyFeatures = {
    .tensors = true,
    .constIsConstant = true,
    .callsSeePastLocals = true,
    .localsHideParameters = true,
    .wholeProgram = true,
    .sysyLibrary = true,
};

/// With what compiler courses add.
constexpr Features sysyExtFeatures = [] {
  Features features = sysyFeatures;
  features.cStatements = features.increment = features.characters = features.cOperators = features.casts = true;
  return features;
}();

constexpr Features cFeatures = {
    .directives = true,
    .cStatements = true,
    .cKeywords = true,
    .increment = true,
    .unusualNames = true,
    .numberTypes = true,
    .characters = true,
    .cOperators = true,
    .casts = true,
    .pointers = true,
    .prototypes = true,
    .cInitializers = true,
    .variableArrays = true,
    .oldStyle = true,
};

constexpr Features featuresOf(Dialect dialect) {
  if (dialect == Dialect::C) return cFeatures;
  return dialect == Dialect::SysY ? sysyFeatures : sysyExtFeatures;
}

using Feature = bool Features::*;

/// The message for a construct that needs a feature which SysY lacks. It says where the construct is accepted.
std::string notSysY(Feature feature, std::string_view construct, std::string_view advice = {});

}  // namespace frontend
