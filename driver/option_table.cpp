#include "driver/option_table.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <initializer_list>

#include "backend/mir/context.h"
#include "driver/gcc_flags.h"
#include "driver/platform.h"
#include "driver/system/process.h"
#include "driver/text.h"
#include "support/errors.h"

namespace driver {
namespace {
using Parsed = ParsedOptions;
using Value = const std::string&;

[[noreturn]] void refuse(std::string_view option, std::string_view value, std::string_view expected) {
  throw support::UserError(fmt::format("unknown option '{}{}'; expected {}", option, value, expected));
}

bool isOneOf(std::string_view value, std::initializer_list<std::string_view> choices) {
  return std::ranges::find(choices, value) != choices.end();
}

template <bool Options::*flag>
void turnOn(Parsed& options, Value /*value*/) {
  options.*flag = true;
}

template <Goal goal>
void stopAt(Parsed& options, Value /*value*/) {
  options.goal = std::min(options.goal, goal);
}

void passToPreprocessor(Parsed& options, const std::string& flag, Value value) {
  append(options.preprocessorFlags, {flag, asOperand(value)});
}

void passToLinker(Parsed& options, std::string word) {
  options.inputs.push_back({std::move(word), Language::Linker, true});
}

void ignore(Parsed& /*options*/, Value /*value*/) {}

void setLanguage(Parsed& options, Value name) {
  constexpr std::pair<std::string_view, Language> languages[] = {{"sysy", Language::SysY},
                                                                 {"sy", Language::SysY},
                                                                 {"c", Language::C},
                                                                 {"cpp-output", Language::PreprocessedC},
                                                                 {"ir", Language::Ir},
                                                                 {"mir", Language::Mir},
                                                                 {"assembler", Language::Assembly},
                                                                 {"none", Language::FromSuffix}};
  for (auto [known, language] : languages) {
    if (name != known) continue;
    options.language = language;
    return;
  }
  refuse("-x ", name, "sysy, c, cpp-output, ir, mir, assembler or none");
}

void setLevel(Parsed& options, Value level) {
  if (!isOneOf(level, {"", "0", "1", "2", "3", "s", "z", "g", "fast"})) refuse("-O", level, "-O0 or -O2");
  options.passes.optimise = !isOneOf(level, {"0", "g"});
}

void setEmit(Parsed& options, Value form) {
  if (form == "ast") return stopAt<Goal::Ast>(options, form);
  if (form == "ir") return stopAt<Goal::Ir>(options, form);
  if (form == "mir") return stopAt<Goal::Mir>(options, form);
  refuse("--emit=", form, "ast, ir or mir");
}

void setDebugInfo(Parsed& options, Value level) {
  if (!isOneOf(level, {"", "0", "1", "2", "3", "gdb", "gdb3", "dwarf", "dwarf-4", "dwarf-5"})) {
    refuse("-g", level, "-g");
  }
  options.frontend.debugInfo = level != "0";
}

void setWarning(Parsed& options, Value name) {
  if (name.starts_with("l,")) {
    passToLinker(options, "-W" + name);
  } else if (name.starts_with("p,")) {
    // Kept whole: as a word of its own, the FILE of -Wp,-MD,FILE would make cpp take the source for its output.
    options.preprocessorFlags.push_back("-W" + name);
  } else if (!options.warnings.apply(name)) {
    refuse("-W", name, "-Wall, -Werror or another of gcc's usual warnings");
  }
  if (isOneOf(name, {"all", "extra", ""})) options.frontend.allWarnings = true;
}

template <bool instead, bool systemHeaders>
void wantDependencies(Parsed& options, Value /*value*/) {
  options.dependencies.instead |= instead;
  options.dependencies.alongside |= !instead;
  options.dependencies.systemHeaders = systemHeaders;
  if (instead) options.goal = Goal::Preprocessed;
}

void setDependencyTarget(Parsed& options, const std::string& flag, Value target) {
  passToPreprocessor(options, flag, target);
  options.dependencies.hasTarget = true;
}

unsigned numberFrom(Value text, std::string_view option, unsigned minimum) {
  const char* end = text.data() + text.size();
  unsigned number = 0;
  auto [stop, error] = std::from_chars(text.data(), end, number);
  if (error != std::errc() || stop != end || number < minimum) {
    refuse(option, text, fmt::format("a number from {} up", minimum));
  }
  return number;
}

void setTimeLimit(Parsed& options, Value seconds) {
  options.timeLimitSeconds = numberFrom(seconds, "--time-limit=", 1);
}

void setRegisterLimit(Parsed& options, Value count) {
  options.registerLimit = numberFrom(count, "--register-limit=", backend::Context::minRegisterLimit);
}

void wantDebugger(Parsed& options, Value /*value*/) {
  options.gdb = options.frontend.debugInfo = true;
}

void setBrokenPass(Parsed& options, Value step) {
  std::vector<std::string> names = split(step, ',');
  if (names.size() != 2) refuse("--break-pass=", step, "a pass, a comma and a function");
  options.brokenPass = names[0];
  options.brokenFunction = names[1];
}

constexpr OptionRow outputRows[] = {
    {"-o FILE", "Write the result to FILE; - is standard output", [](Parsed& o, Value file) { o.output = file; }},
    {"-S", "Stop at assembly", stopAt<Goal::Assembly>},
    {"-c", "Stop at an object file", stopAt<Goal::Object>},
    {"-E", "Stop after preprocessing", stopAt<Goal::Preprocessed>},
    {"-x LANGUAGE", "Read the files that follow as sysy, c, ir, mir or assembler", setLanguage},
    {"--run", "Build in a temporary folder and run; the words after -- are arguments", turnOn<&Options::run>},
};

constexpr OptionRow codeRows[] = {
    {"-O[LEVEL]", "-O0 is the default; -O1, -O2 and -O3 all optimise fully", setLevel},
    {"--target=NAME", "x86_64 or aarch64; the default is this machine",
     [](Parsed& o, Value name) { o.platform = &findPlatform(name); }},
    {"-march=NAME", "x86-64-v3 (the default), x86-64 or armv8-a", [](Parsed& o, Value name) { o.march = name; }},
    {"-g[LEVEL]", "Write debug information", setDebugInfo},
    {"-f<name>", "-fwhole-program: only main is used from outside. Also takes gcc's -fPIE and the like",
     [](Parsed& o, Value name) { applyFeatureFlag(o, name); }},
};

constexpr OptionRow cRows[] = {
    {"-I FOLDER", "Look for headers in FOLDER", [](Parsed& o, Value folder) { passToPreprocessor(o, "-I", folder); }},
    {"-D NAME[=VALUE]", "Define a macro", [](Parsed& o, Value macro) { passToPreprocessor(o, "-D", macro); }},
    {"-U NAME", "Undefine a macro", [](Parsed& o, Value macro) { passToPreprocessor(o, "-U", macro); }},
    {"-isystem FOLDER", "Look for system headers in FOLDER",
     [](Parsed& o, Value folder) { passToPreprocessor(o, "-isystem", folder); }},
    {"-include FILE", "Include FILE first", [](Parsed& o, Value file) { passToPreprocessor(o, "-include", file); }},
    {"-l NAME", "Link with a library", [](Parsed& o, Value name) { passToLinker(o, "-l" + name); }},
    {"-L FOLDER", "Look for libraries in FOLDER", [](Parsed& o, Value folder) { passToLinker(o, "-L" + folder); }},
    {"-static", "Link the C library statically", [](Parsed& o, Value) { passToLinker(o, "-static"); }},
    {"-s", "Leave the symbols out of the executable", [](Parsed& o, Value) { passToLinker(o, "-s"); }},
};

constexpr OptionRow messageRows[] = {
    {"-w", "Hide warnings", [](Parsed& o, Value) { o.warnings.hideAll = true; }},
    {"-W<name>", "-Wall: more warnings. -Werror: warnings are errors. -Wl,A,B: options for the linker", setWarning},
    {"-v", "Print each external command", turnOn<&Options::verbose>},
    {"--help", "Print this text", turnOn<&Options::help>},
    {"--version", "Print the version", turnOn<&Options::version>},
};

constexpr OptionRow passRows[] = {
    {"--emit=FORM", "Write ast, ir (after the mid-end) or mir (after the last machine pass)", setEmit},
    {"--list-passes", "List the pipeline in order", turnOn<&Options::listPasses>},
    {"--stop-after=PASS", "Write the IR or machine IR there; compiling that file resumes",
     [](Parsed& o, Value pass) { o.passes.stopAfter = pass; }},
    {"--start-after=PASS", "Take a .ir or .mir file up from there",
     [](Parsed& o, Value pass) { o.passes.startAfter = pass; }},
    {"--run-pass=A,B", "Run only these passes on a .ir or .mir file, and write the result",
     [](Parsed& o, Value passes) { append(o.passes.only, split(passes, ',')); }},
    {"--disable-pass=A,B", "Skip optional passes",
     [](Parsed& o, Value passes) { append(o.passes.disabled, split(passes, ',')); }},
    {"--print-changed[=FUNCTION]", "Show a diff for each pass that changes something",
     [](Parsed& o, Value function) { o.printChanged = function; }},
    {"--stats", "Count how often each transformation fires", turnOn<&Options::statistics>},
    {"--time-passes", "Time each pass", turnOn<&Options::timePasses>},
    {"--verify-each", "Verify after every pass, and check the register allocation", turnOn<&Options::verifyEach>},
    {"--checked", "Stop with the source position at undefined behaviour",
     [](Parsed& o, Value) { o.frontend.checked = true; }},
    {"--register-limit=COUNT", "Allocate only so many registers of each bank, to test the allocator", setRegisterLimit},
    {"--remarks", "Say what was inlined, interchanged or vectorised, and why not", turnOn<&Options::remarks>},
    {"--explain=FILE", "Write an HTML page that shows every stage", [](Parsed& o, Value file) { o.explain = file; }},
    {"--gdb", "Build with -g and open gdb on the program, foreign or not", wantDebugger},
    {"--bisect", "Name the pass and function that make -O2 behave unlike -O0 on standard input",
     turnOn<&Options::bisect>},
    {"--break-pass=PASS,FUNCTION", nullptr, setBrokenPass},
};

constexpr OptionRow testRows[] = {
    {"--test", "Run the test cases in the given files and folders", turnOn<&Options::test>},
    {"--update", "With --test, rewrite the golden files", turnOn<&Options::update>},
    {"--time-limit=SECONDS", "With --test or --bisect, how long one compilation or run may take; the default is 60",
     setTimeLimit},
};

constexpr OptionRow makeRows[] = {
    {"-MMD", "Also write a make rule that lists the headers used", wantDependencies<false, false>},
    {"-MD", "The same, with the standard headers", wantDependencies<false, true>},
    {"-MM", "Write only the rule", wantDependencies<true, false>},
    {"-M", "The same, with the standard headers", wantDependencies<true, true>},
    {"-MF FILE", "Where the rule goes", [](Parsed& o, Value file) { o.dependencies.file = file; }},
    {"-MT TARGET", "The rule's target", [](Parsed& o, Value target) { setDependencyTarget(o, "-MT", target); }},
    {"-MQ TARGET", "The same, quoted for make", [](Parsed& o, Value target) { setDependencyTarget(o, "-MQ", target); }},
    {"-MP", "Add an empty rule for each header", [](Parsed& o, Value) { o.preprocessorFlags.emplace_back("-MP"); }},
    {"-std=NAME", "c89 to c17, or gnu89 to gnu17 (the default)", [](Parsed& o, Value name) { applyStandard(o, name); }},
    {"-ansi", "The same as -std=c89", [](Parsed& o, Value) { applyStandard(o, "c89"); }},
    {"-pedantic", "Warn of what ISO C forbids", [](Parsed& o, Value) { o.warnings.apply("pedantic"); }},
    {"-pedantic-errors", "Refuse what ISO C forbids", [](Parsed& o, Value) { o.warnings.pedanticErrors = true; }},
    {"-pipe", "No effect", ignore},
    {"-pie", "No effect: C programs are position-independent", ignore},
    {"-no-pie", "Link at a fixed address", [](Parsed& o, Value) { passToLinker(o, "-no-pie"); }},
    {"-pthread", "Link with the threads library", [](Parsed& o, Value) { passToLinker(o, "-pthread"); }},
    {"-m64", "No effect: both targets have 64 bits", ignore},
    {"-mtune=NAME", "No effect", ignore},
};

constexpr OptionGroup groups[] = {
    {"Output", outputRows},    {"Code", codeRows},           {"C", cRows},
    {"Messages", messageRows}, {"Looking inside", passRows}, {"Testing", testRows},
    {"Makefiles", makeRows},
};

}  // namespace

std::span<const OptionGroup> optionGroups() {
  return groups;
}

}  // namespace driver
