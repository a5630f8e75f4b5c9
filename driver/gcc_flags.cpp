#include "driver/gcc_flags.h"

#include <fmt/core.h>

#include <algorithm>

#include "driver/option_table.h"
#include "support/errors.h"

namespace driver {
namespace {
using Parsed = ParsedOptions;

/// A flag that has the two forms -fNAME and -fno-NAME.
struct Switch {
  std::string_view name;
  void (*set)(Parsed& options, bool on);
};

constexpr Switch switches[] = {
    {"whole-program", [](Parsed& o, bool on) { o.frontend.wholeProgram = on; }},
    {"builtin", [](Parsed& o, bool on) { o.frontend.noBuiltin = !on; }},
    {"freestanding", [](Parsed& o, bool on) { o.frontend.freestanding = o.frontend.noBuiltin = on; }},
    {"hosted", [](Parsed& o, bool on) { o.frontend.freestanding = o.frontend.noBuiltin = !on; }},
    {"common", [](Parsed& o, bool on) { o.frontend.common = on; }},
    {"signed-char", [](Parsed& o, bool on) { o.frontend.unsignedChar = !on; }},
    {"unsigned-char", [](Parsed& o, bool on) { o.frontend.unsignedChar = on; }},
    {"gnu89-inline", [](Parsed& o, bool on) { o.gnu89Inline = on; }},
    {"permissive", [](Parsed& o, bool on) { o.warnings.permissive = on; }},
};

/// Neither -fNAME nor -fno-NAME changes what a correct program does.
constexpr std::string_view indifferentSwitches[] = {"PIC",
                                                    "PIE",
                                                    "pic",
                                                    "pie",
                                                    "asynchronous-unwind-tables",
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

/// What sinter does anyway.
constexpr std::string_view defaultFeatures[] = {"no-stack-protector",       "no-fast-math",
                                                "fp-contract=off",          "diagnostics-color=auto",
                                                "diagnostics-color=always", "diagnostics-color=never"};

template <typename Names>
bool contains(const Names& names, std::string_view name) {
  return std::ranges::find(names, name) != std::end(names);
}

frontend::Visibility visibilityNamed(std::string_view name) {
  if (name == "default") return frontend::Visibility::Default;
  if (name == "hidden" || name == "internal") return frontend::Visibility::Hidden;
  if (name == "protected") return frontend::Visibility::Protected;
  throw support::UserError(
      fmt::format("unknown option '-fvisibility={}'; expected default, hidden or protected", name));
}

}  // namespace

void applyFeatureFlag(ParsedOptions& options, std::string_view name) {
  bool isOn = !name.starts_with("no-");
  std::string_view bare = isOn ? name : name.substr(name.find('-') + 1);
  const Switch* known = std::ranges::find(switches, bare, &Switch::name);
  if (known != std::end(switches)) {
    known->set(options, isOn);
  } else if (name == "syntax-only") {
    options.goal = std::min(options.goal, Goal::Ast);
    options.checksOnly = true;
  } else if (name.starts_with("no-builtin-")) {
    options.frontend.noBuiltinNames.emplace_back(bare.substr(bare.find('-') + 1));
  } else if (name.starts_with("visibility=")) {
    options.frontend.visibility = visibilityNamed(name.substr(name.find('=') + 1));
  } else if (!contains(defaultFeatures, name) && !contains(indifferentSwitches, bare)) {
    throw support::UserError(fmt::format("unknown option '-f{}'", name));
  }
}

void applyStandard(ParsedOptions& options, std::string_view name) {
  using enum frontend::Standard;
  constexpr std::pair<std::string_view, frontend::Standard> years[] = {
      {"89", C89}, {"90", C89},   {"1990", C89}, {"99", C99}, {"9x", C99},   {"1999", C99}, {"11", C11},
      {"1x", C11}, {"2011", C11}, {"17", C17},   {"18", C17}, {"2017", C17}, {"2018", C17}};
  for (auto [year, standard] : years) {
    for (std::string_view prefix : {"c", "gnu", "iso9899:"}) {
      if (name != fmt::format("{}{}", prefix, year)) continue;
      options.frontend.standard = standard;
      options.frontend.gnu = prefix == "gnu";
      options.warnings.isC89 = standard == C89;
      return;
    }
  }
  throw support::UserError(fmt::format("unknown option '-std={}'; expected a C standard up to c17 or gnu17", name));
}

}  // namespace driver
