#include "driver/options/gcc_flags.h"

#include <fmt/core.h>

#include <algorithm>

#include "driver/options/option_table.h"
#include "support/errors.h"

namespace driver {
namespace {
using Parsed = ParsedOptions;

/// A flag that has the two forms -fNAME and -fno-NAME.
struct Switch {
  std::string_view name;
  void (*set)(Parsed& options, bool on);
};

template <ir::StackProtector level>
void protectStack(Parsed& options, bool on) {
  options.frontend.code.stackProtector = on ? level : ir::StackProtector::None;
}

/// Code is always fit for a position-independent program.
void compileForProgram(Parsed& options, bool on) {
  if (on) options.pic = false;
}

void allowInlining(Parsed& options, bool on) {
  for (const char* pass : {"inline", "inline-recursion"}) {
    std::erase(options.passes.disabled, pass);
    if (!on) options.passes.disabled.emplace_back(pass);
  }
}

constexpr Switch switches[] = {
    {"PIC", [](Parsed& o, bool on) { o.pic = on; }},
    {"pic", [](Parsed& o, bool on) { o.pic = on; }},
    {"PIE", compileForProgram},
    {"pie", compileForProgram},
    {"omit-frame-pointer", [](Parsed& o, bool on) { o.frontend.code.keepsFramePointer = !on; }},
    {"function-sections", [](Parsed& o, bool on) { o.frontend.code.hasFunctionSections = on; }},
    {"data-sections", [](Parsed& o, bool on) { o.frontend.code.hasDataSections = on; }},
    {"stack-protector", protectStack<ir::StackProtector::Basic>},
    {"stack-protector-strong", protectStack<ir::StackProtector::Strong>},
    {"stack-protector-all", protectStack<ir::StackProtector::All>},
    {"inline", allowInlining},
    {"diagnostics-color", [](Parsed& o, bool on) { o.colour = on; }},
    {"whole-program", [](Parsed& o, bool on) { o.frontend.wholeProgram = on; }},
    {"builtin", [](Parsed& o, bool on) { o.frontend.noBuiltin = !on; }},
    {"freestanding", [](Parsed& o, bool on) { o.frontend.freestanding = o.frontend.noBuiltin = on; }},
    {"hosted", [](Parsed& o, bool on) { o.frontend.freestanding = o.frontend.noBuiltin = !on; }},
    {"math-errno", [](Parsed& o, bool on) { o.frontend.mathSetsErrno = on; }},
    {"common", [](Parsed& o, bool on) { o.frontend.common = on; }},
    {"signed-char", [](Parsed& o, bool on) { o.frontend.unsignedChar = !on; }},
    {"unsigned-char", [](Parsed& o, bool on) { o.frontend.unsignedChar = on; }},
    {"gnu89-inline", [](Parsed& o, bool on) { o.gnu89Inline = on; }},
    {"permissive", [](Parsed& o, bool on) { o.warnings.permissive = on; }},
};

/// Neither -fNAME nor -fno-NAME changes what a correct program does: they tune gcc's optimiser, or allow it something
/// that sinter never does.
constexpr std::string_view indifferentSwitches[] = {"align-functions",
                                                    "align-jumps",
                                                    "align-labels",
                                                    "align-loops",
                                                    "asynchronous-unwind-tables",
                                                    "delete-null-pointer-checks",
                                                    "diagnostics-show-option",
                                                    "expensive-optimizations",
                                                    "fat-lto-objects",
                                                    "gcse",
                                                    "ident",

                                                    "inline-functions",
                                                    "lto",
                                                    "merge-constants",
                                                    "plt",
                                                    "semantic-interposition",
                                                    "stack-clash-protection",
                                                    "strength-reduce",
                                                    "strict-aliasing",
                                                    "strict-overflow",
                                                    "tree-vectorize",
                                                    "unroll-loops",
                                                    "unwind-tables",
                                                    "var-tracking",
                                                    "var-tracking-assignments",
                                                    "wrapv"};

/// The same, for -fNAME=VALUE.
constexpr std::string_view indifferentSettings[] = {"align-functions", "align-loops", "excess-precision",
                                                    "fp-contract",     "lto",         "message-length",
                                                    "random-seed",     "tls-model"};

/// What sinter does anyway, or may do.
constexpr std::string_view defaultFeatures[] = {"cf-protection=none",
                                                "dollars-in-identifiers",
                                                "exec-charset=UTF-8",
                                                "input-charset=UTF-8",
                                                "no-exceptions",
                                                "no-fast-math",
                                                "no-finite-math-only",
                                                "no-rounding-math",
                                                "no-short-enums",
                                                "no-trapping-math",
                                                "no-trapv",
                                                "no-unsafe-math-optimizations",
                                                "signed-bitfields",
                                                "signed-zeros"};

constexpr std::string_view defaultMachineFlags[] = {"64",  "abi=lp64", "cmodel=small", "fpmath=sse", "little-endian",
                                                    "sse", "sse2"};

template <typename Names>
bool contains(const Names& names, std::string_view name) {
  return std::ranges::find(names, name) != std::end(names);
}

frontend::Visibility readVisibility(std::string_view name) {
  if (std::optional<frontend::Visibility> visibility = frontend::visibilityNamed(name)) return *visibility;
  throw support::UserError(
      fmt::format("unknown option '-fvisibility={}'; expected default, hidden or protected", name));
}

void addPrefix(frontend::PrefixMap& map, std::string_view pair) {
  size_t equals = pair.rfind('=');
  if (equals == std::string_view::npos) {
    throw support::UserError(fmt::format("the prefix map '{}' needs the form OLD=NEW", pair));
  }
  map.fromTo.emplace_back(pair.substr(0, equals), pair.substr(equals + 1));
}

/// Obeys -fNAME=VALUE. Returns false if there is no such flag.
bool applySetting(Parsed& options, std::string_view name, std::string_view value) {
  if (name == "visibility") {
    options.frontend.visibility = readVisibility(value);
  } else if (name == "diagnostics-color") {
    options.colour = value == "auto" ? std::nullopt : std::optional(value == "always");
    return value == "auto" || value == "always" || value == "never";
  } else if (name == "file-prefix-map" || name == "macro-prefix-map" || name == "debug-prefix-map") {
    if (name != "debug-prefix-map") addPrefix(options.preprocessor.filePrefixes, value);
    if (name != "macro-prefix-map") addPrefix(options.debugPrefixes, value);
  } else if (name == "use-ld") {
    options.inputs.push_back({fmt::format("-fuse-ld={}", value), Language::Linker, true});
  } else {
    return contains(indifferentSettings, name);
  }
  return true;
}

}  // namespace

void applyFeatureFlag(ParsedOptions& options, std::string_view name) {
  bool isOn = !name.starts_with("no-");
  std::string_view bare = isOn ? name : name.substr(name.find('-') + 1);
  const Switch* known = std::ranges::find(switches, bare, &Switch::name);
  size_t equals = name.find('=');
  if (equals != std::string_view::npos && applySetting(options, name.substr(0, equals), name.substr(equals + 1))) {
    return;
  }
  if (known != std::end(switches)) {
    known->set(options, isOn);
  } else if (name == "syntax-only") {
    options.goal = std::min(options.goal, Goal::Ast);
    options.checksOnly = true;
  } else if (name.starts_with("no-builtin-")) {
    options.frontend.noBuiltinNames.emplace_back(bare.substr(bare.find('-') + 1));
  } else if (!contains(defaultFeatures, name) && !contains(indifferentSwitches, bare)) {
    throw support::UserError(fmt::format("the option '-f{}' is not supported", name));
  }
}

void applyMachineFlag(std::string_view name) {
  // Code for the base architecture runs on every processor, unless a feature is taken away.
  bool namesProcessor = name.starts_with("cpu=") && name.find("+no") == std::string_view::npos;
  if (namesProcessor || name.starts_with("tune=") || contains(defaultMachineFlags, name)) return;
  throw support::UserError(fmt::format("the option '-m{}' is not supported; see -march", name));
}

void applyStandard(ParsedOptions& options, std::string_view name) {
  if (name == "sysy" || name == "sysy-ext") {
    options.frontend.dialect = name == "sysy" ? frontend::Dialect::SysY : frontend::Dialect::SysYExt;
    return;
  }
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
  throw support::UserError(
      fmt::format("unknown option '-std={}'; expected sysy, sysy-ext or a C standard up to c17 or gnu17", name));
}

}  // namespace driver
