#pragma once

#include <cstdint>
#include <string_view>

namespace support {

/// Every warning. Each has a row in `warningTable`, in the same order.
enum class Warning : uint8_t {
  Pedantic,
  // The preprocessor
  Cpp,
  MacroRedefined,
  ExtraTokens,
  InvalidPpToken,
  Undef,
  UnknownPragmas,
  Pragmas,
  // Likely mistakes
  Uninitialized,
  MaybeUninitialized,
  ReturnType,
  ArrayBounds,
  ShiftCountOverflow,
  ShiftCountNegative,
  DivByZero,
  Overflow,
  Format,
  Nonnull,
  Multichar,
  DoubleSign,
  ChainedComparison,
  Parentheses,
  EmptyBody,
  UnreachableCode,
  UnusedVariable,
  UnusedFunction,
  UnusedValue,
  UnusedLabel,
  UnusedResult,
  DeprecatedDeclarations,
  Attributes,
  BuiltinDeclarationMismatch,
  ConstArgument,
  Varargs,
  TentativeDefinitionArray,
  PragmaMessages,
  // What C forbids
  Constraint,
  Main,
  DiscardedQualifiers,
  PointerSign,
  CompareDistinctPointerTypes,
  ExcessInitializers,
  ImplicitInt,
  ImplicitFunctionDeclaration,
  IntConversion,
  IncompatiblePointerTypes,
  ReturnMismatch,
  DeclarationMissingParameterType,
};

/// What turns a warning on, besides its own name.
enum class Shown : uint8_t { ByDefault, WithAll, WithExtra, WithPedantic, OnRequest };

/// How wrong the code is.
enum class Fault : uint8_t {
  Suspicious,    ///< It is valid C.
  Violation,     ///< C forbids it: on with -pedantic, and an error with -pedantic-errors.
  Permissive,    ///< A violation that is an error unless -fpermissive or C89 is chosen.
  ValidOnlyC89,  ///< The same, but C89 allows it, so there it is never an error.
};

struct WarningRow {
  Warning warning;
  std::string_view name;  ///< gcc's, where gcc has the warning.
  Shown shown;
  Fault fault = Fault::Suspicious;
  std::string_view group = {};  ///< Another -W name that stands for this warning among others.
};

inline constexpr WarningRow warningTable[] = {
    {Warning::Pedantic, "pedantic", Shown::WithPedantic, Fault::Violation},

    {Warning::Cpp, "cpp", Shown::ByDefault},
    {Warning::MacroRedefined, "macro-redefined", Shown::ByDefault, Fault::Violation},
    {Warning::ExtraTokens, "extra-tokens", Shown::ByDefault, Fault::Violation, "endif-labels"},
    {Warning::InvalidPpToken, "invalid-pp-token", Shown::ByDefault, Fault::Violation},
    {Warning::Undef, "undef", Shown::OnRequest},
    {Warning::UnknownPragmas, "unknown-pragmas", Shown::ByDefault},
    {Warning::Pragmas, "pragmas", Shown::ByDefault},

    {Warning::Uninitialized, "uninitialized", Shown::ByDefault},
    {Warning::MaybeUninitialized, "maybe-uninitialized", Shown::ByDefault, Fault::Suspicious, "uninitialized"},
    {Warning::ReturnType, "return-type", Shown::ByDefault},
    {Warning::ArrayBounds, "array-bounds", Shown::ByDefault},
    {Warning::ShiftCountOverflow, "shift-count-overflow", Shown::ByDefault},
    {Warning::ShiftCountNegative, "shift-count-negative", Shown::ByDefault},
    {Warning::DivByZero, "div-by-zero", Shown::ByDefault},
    {Warning::Overflow, "overflow", Shown::ByDefault},
    {Warning::Format, "format", Shown::ByDefault},
    {Warning::Nonnull, "nonnull", Shown::WithAll},
    {Warning::Multichar, "multichar", Shown::ByDefault},
    {Warning::DoubleSign, "double-sign", Shown::ByDefault},
    {Warning::ChainedComparison, "chained-comparison", Shown::ByDefault, Fault::Suspicious, "parentheses"},
    {Warning::Parentheses, "parentheses", Shown::WithAll},
    {Warning::EmptyBody, "empty-body", Shown::ByDefault},
    {Warning::UnreachableCode, "unreachable-code", Shown::WithAll},
    {Warning::UnusedVariable, "unused-variable", Shown::WithAll, Fault::Suspicious, "unused"},
    {Warning::UnusedFunction, "unused-function", Shown::WithAll, Fault::Suspicious, "unused"},
    {Warning::UnusedValue, "unused-value", Shown::WithAll, Fault::Suspicious, "unused"},
    {Warning::UnusedLabel, "unused-label", Shown::WithAll, Fault::Suspicious, "unused"},
    {Warning::UnusedResult, "unused-result", Shown::ByDefault},
    {Warning::DeprecatedDeclarations, "deprecated-declarations", Shown::ByDefault},
    {Warning::Attributes, "attributes", Shown::ByDefault},
    {Warning::BuiltinDeclarationMismatch, "builtin-declaration-mismatch", Shown::ByDefault},
    {Warning::ConstArgument, "const-argument", Shown::ByDefault},
    {Warning::Varargs, "varargs", Shown::ByDefault},
    {Warning::TentativeDefinitionArray, "tentative-definition-array", Shown::ByDefault},
    {Warning::PragmaMessages, "pragma-messages", Shown::ByDefault},

    {Warning::Constraint, "constraint", Shown::ByDefault, Fault::Violation},
    {Warning::Main, "main", Shown::ByDefault, Fault::Violation},
    {Warning::DiscardedQualifiers, "discarded-qualifiers", Shown::ByDefault, Fault::Violation},
    {Warning::PointerSign, "pointer-sign", Shown::WithAll, Fault::Violation},
    {Warning::CompareDistinctPointerTypes, "compare-distinct-pointer-types", Shown::ByDefault, Fault::Violation},
    {Warning::ExcessInitializers, "excess-initializers", Shown::ByDefault, Fault::Violation},
    {Warning::ImplicitInt, "implicit-int", Shown::ByDefault, Fault::ValidOnlyC89, "implicit"},
    {Warning::ImplicitFunctionDeclaration, "implicit-function-declaration", Shown::ByDefault, Fault::ValidOnlyC89,
     "implicit"},
    {Warning::IntConversion, "int-conversion", Shown::ByDefault, Fault::Permissive},
    {Warning::IncompatiblePointerTypes, "incompatible-pointer-types", Shown::ByDefault, Fault::Permissive},
    {Warning::ReturnMismatch, "return-mismatch", Shown::ByDefault, Fault::Permissive},
    {Warning::DeclarationMissingParameterType, "declaration-missing-parameter-type", Shown::ByDefault,
     Fault::Permissive},
};

constexpr const WarningRow& rowOf(Warning warning) {
  return warningTable[static_cast<size_t>(warning)];
}

}  // namespace support
