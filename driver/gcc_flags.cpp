#include "driver/gcc_flags.h"

#include <algorithm>

namespace driver {
namespace {

/// The first word of a warning's name: "missing" stands for -Wmissing-prototypes and all its like.
constexpr std::string_view warningFamilies[] = {
    "address",   "aggregate",   "alloc",    "alloca",        "array",     "bad",          "bool",       "c++",
    "cast",      "char",        "comment",  "conversion",    "date",      "declaration",  "deprecated", "disabled",
    "discarded", "div",         "double",   "duplicated",    "empty",     "enum",         "error",      "fatal",
    "float",     "format",      "frame",    "ignored",       "implicit",  "incompatible", "init",       "inline",
    "int",       "jump",        "logical",  "long",          "main",      "maybe",        "misleading", "missing",
    "nested",    "no",          "nonnull",  "null",          "old",       "overflow",     "overlength", "packed",
    "padded",    "parentheses", "pedantic", "pointer",       "redundant", "restrict",     "return",     "sequence",
    "shadow",    "shift",       "sign",     "sizeof",        "stack",     "strict",       "stringop",   "switch",
    "trigraphs", "type",        "undef",    "uninitialized", "unknown",   "unreachable",  "unused",     "variadic",
    "vla",       "write"};

/// Harmless both as -fNAME and as -fno-NAME.
constexpr std::string_view indifferentFeatures[] = {"PIC",
                                                    "PIE",
                                                    "pic",
                                                    "pie",
                                                    "asynchronous-unwind-tables",
                                                    "builtin",
                                                    "data-sections",
                                                    "function-sections",
                                                    "inline-functions",
                                                    "lto",
                                                    "omit-frame-pointer",
                                                    "plt",
                                                    "strict-aliasing",
                                                    "strict-overflow",
                                                    "tree-vectorize",
                                                    "unroll-loops",
                                                    "unwind-tables",
                                                    "wrapv",
                                                    "diagnostics-color"};

/// Harmless only as written here.
constexpr std::string_view defaultFeatures[] = {"signed-char",
                                                "no-common",
                                                "no-stack-protector",
                                                "no-fast-math",
                                                "fp-contract=off",
                                                "diagnostics-color=auto",
                                                "diagnostics-color=always",
                                                "diagnostics-color=never"};

template <typename Names>
bool contains(const Names& names, std::string_view name) {
  return std::ranges::find(names, name) != std::end(names);
}

}  // namespace

bool isGccWarning(std::string_view name) {
  return contains(warningFamilies, name.substr(0, name.find_first_of("-=")));
}

bool isHarmlessGccFeature(std::string_view name) {
  return contains(defaultFeatures, name) || contains(indifferentFeatures, name.substr(name.starts_with("no-") ? 3 : 0));
}

}  // namespace driver
