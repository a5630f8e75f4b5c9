#include "driver/options/option_table.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <initializer_list>

#include "backend/mir/context.h"
#include "driver/compile/preprocessing.h"
#include "driver/options/gcc_flags.h"
#include "driver/options/words.h"
#include "driver/text/text.h"
#include "driver/toolchain/platform.h"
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

void passToLinker(Parsed& options, std::string word) {
  options.inputs.push_back({std::move(word), Language::Linker, true});
}

void passWordToLinker(Parsed& options, Value word) {
  passToLinker(options, "-Xlinker");
  passToLinker(options, word);
}

void makeSharedLibrary(Parsed& options, Value /*value*/) {
  options.isShared = true;
  passToLinker(options, "-shared");
}

void defineMacro(Parsed& options, Value definition) {
  std::string line = definition.substr(0, definition.find_first_of("\r\n"));
  size_t equals = line.find('=');
  options.preprocessor.macroDirectives.push_back(fmt::format(
      "#define {} {}", line.substr(0, equals), equals == std::string::npos ? "1" : line.substr(equals + 1)));
}

void undefineMacro(Parsed& options, Value name) {
  options.preprocessor.macroDirectives.push_back("#undef " + name.substr(0, name.find_first_of("\r\n")));
}

void useThreads(Parsed& options, Value /*value*/) {
  defineMacro(options, "_REENTRANT");
  passToLinker(options, "-pthread");
}

void ignore(Parsed& /*options*/, Value /*value*/) {}

/// A language's first name is its usual one.
constexpr std::pair<std::string_view, Language> languageNames[] = {{"sysy", Language::SysY},
                                                                   {"sy", Language::SysY},
                                                                   {"c", Language::C},
                                                                   {"c-header", Language::Header},
                                                                   {"cpp-output", Language::PreprocessedC},
                                                                   {"ir", Language::Ir},
                                                                   {"mir", Language::Mir},
                                                                   {"assembler", Language::Assembly},
                                                                   {"assembler-with-cpp", Language::AssemblyWithMacros},
                                                                   {"none", Language::FromSuffix}};

void setLanguage(Parsed& options, Value name) {
  for (auto [known, language] : languageNames) {
    if (name != known) continue;
    options.language = language;
    return;
  }
  refuse("-x ", name, "sysy, c, cpp-output, ir, mir, assembler, assembler-with-cpp or none");
}

void setLevel(Parsed& options, Value level) {
  if (!isOneOf(level, {"", "0", "1", "2", "3", "s", "z", "g", "fast"})) refuse("-O", level, "-O0 or -O2");
  options.passes.optimise = !isOneOf(level, {"0", "g"});
}

void setEmit(Parsed& options, Value form) {
  if (form == "tokens") return stopAt<Goal::Tokens>(options, form);
  if (form == "llvm") return stopAt<Goal::Llvm>(options, form);
  if (form == "ast") return stopAt<Goal::Ast>(options, form);
  if (form == "ir") return stopAt<Goal::Ir>(options, form);
  if (form == "mir") return stopAt<Goal::Mir>(options, form);
  refuse("--emit=", form, "tokens, ast, ir, llvm or mir");
}

void setDebugInfo(Parsed& options, Value level) {
  if (!isOneOf(level, {"", "0", "1", "2", "3", "gdb", "gdb1", "gdb2", "gdb3", "dwarf", "dwarf-4", "dwarf-5"})) {
    refuse("-g", level, "-g");
  }
  options.frontend.debugInfo = level != "0";
}

void setWarning(Parsed& options, Value name) {
  if (!options.warnings.apply(name)) refuse("-W", name, "-Wall, -Werror or another of gcc's warnings");
}

template <bool instead, bool systemHeaders>
void wantDependencies(Parsed& options, Value /*value*/) {
  options.dependencies.instead |= instead;
  options.dependencies.alongside |= !instead;
  options.dependencies.systemHeaders = systemHeaders;
  if (instead) options.goal = Goal::Preprocessed;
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

void setGradedCompiler(Parsed& options, Value command) {
  if (command.find("{source}") == std::string::npos || command.find("{output}") == std::string::npos) {
    throw support::UserError(
        "--compiler needs {source} and {output} in its command, as in './mycc -S -o {output} {source}'");
  }
  options.gradedCompiler = splitWords(command, "the command of --compiler");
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
    {"--target=NAME", "x86_64, aarch64 or riscv64; the default is this machine",
     [](Parsed& o, Value name) { o.platform = &findPlatform(name); }},
    {"-march=NAME", "x86-64-v3 (the default), x86-64, armv8-a or rv64gc",
     [](Parsed& o, Value name) { o.march = name; }},
    {"--threads=COUNT", "With -O2, let loops use so many threads; 0 means every processor",
     [](Parsed& o, Value count) { o.frontend.code.threads = numberFrom(count, "--threads=", 0); }},
    {"-g[LEVEL]", "Write debug information", setDebugInfo},
    {"-f<name>", "gcc's flags, such as -fPIC, -fno-builtin, -fstack-protector and -fwhole-program",
     [](Parsed& o, Value name) { applyFeatureFlag(o, name); }},
};

constexpr OptionRow cRows[] = {
    {"-std=NAME", "c89 to c17, or gnu89 to gnu17 (the default); for SysY, sysy (the default) or sysy-ext",
     [](Parsed& o, Value name) { applyStandard(o, name); }},
    {"--std=NAME", nullptr, [](Parsed& o, Value name) { applyStandard(o, name); }},
    {"-ansi", "The same as -std=c89", [](Parsed& o, Value) { applyStandard(o, "c89"); }},
    {"-D NAME[=VALUE]", "Define a macro", defineMacro},
    {"-U NAME", "Undefine a macro", undefineMacro},
    {"-I FOLDER", "Look for headers in FOLDER",
     [](Parsed& o, Value path) { o.preprocessor.folders.user.push_back(path); }},
    {"-iquote FOLDER", "The same, only for #include \"...\"",
     [](Parsed& o, Value path) { o.preprocessor.folders.quoted.push_back(path); }},
    {"-isystem FOLDER", "Look for system headers in FOLDER",
     [](Parsed& o, Value path) { o.preprocessor.folders.system.push_back(path); }},
    {"-idirafter FOLDER", "The same, after the standard folders",
     [](Parsed& o, Value path) { o.lastHeaderFolders.push_back(path); }},
    {"-nostdinc", "Leave out the standard folders", [](Parsed& o, Value) { o.hasStandardHeaders = false; }},
    {"--sysroot=FOLDER", "Take the system's headers and libraries from below FOLDER",
     [](Parsed& o, Value path) { o.systemRoot = path; }},
    {"-include FILE", "Include FILE first",
     [](Parsed& o, Value path) { o.preprocessor.forcedIncludes.push_back(path); }},
    {"-undef", "Predefine only the macros of ISO C",
     [](Parsed& o, Value) { o.preprocessor.onlyStandardMacros = true; }},
    {"-trigraphs", "Replace trigraphs, as -std=c17 does", [](Parsed& o, Value) { o.preprocessor.trigraphs = true; }},
    {"-P", "With -E, write no line markers", [](Parsed& o, Value) { o.preprocessor.hasLineMarkers = false; }},
    {"-dM", "With -E, write only the macros that are defined",
     [](Parsed& o, Value) { o.preprocessor.definitions = frontend::ShownDefinitions::Only; }},
    {"-dD", "With -E, keep the #define lines",
     [](Parsed& o, Value) { o.preprocessor.definitions = frontend::ShownDefinitions::InPlace; }},
};

constexpr OptionRow linkRows[] = {
    {"-l NAME", "Link with a library", [](Parsed& o, Value name) { passToLinker(o, "-l" + name); }},
    {"-L FOLDER", "Look for libraries in FOLDER", [](Parsed& o, Value folder) { passToLinker(o, "-L" + folder); }},
    {"-shared", "Make a shared library; its objects need -fPIC", makeSharedLibrary},
    {"-r", "Join objects into one object", [](Parsed& o, Value) { passToLinker(o, "-r"); }},
    {"-static", "Link the C library statically", [](Parsed& o, Value) { passToLinker(o, "-static"); }},
    {"-static-pie", "The same, and position-independent", [](Parsed& o, Value) { passToLinker(o, "-static-pie"); }},
    {"-static-libgcc", "Link libgcc statically", [](Parsed& o, Value) { passToLinker(o, "-static-libgcc"); }},
    {"-pie", "Link a position-independent program, the default for C",
     [](Parsed& o, Value) { passToLinker(o, "-pie"); }},
    {"-no-pie", "Link at a fixed address", [](Parsed& o, Value) { passToLinker(o, "-no-pie"); }},
    {"-pthread", "Compile and link for threads", useThreads},
    {"-rdynamic", "Let shared libraries see the program's symbols",
     [](Parsed& o, Value) { passToLinker(o, "-rdynamic"); }},
    {"-nostartfiles", "Leave out the start-up code", [](Parsed& o, Value) { passToLinker(o, "-nostartfiles"); }},
    {"-nodefaultlibs", "Leave out the standard libraries", [](Parsed& o, Value) { passToLinker(o, "-nodefaultlibs"); }},
    {"-nostdlib", "Leave out both", [](Parsed& o, Value) { passToLinker(o, "-nostdlib"); }},
    {"-s", "Leave the symbols out of the executable", [](Parsed& o, Value) { passToLinker(o, "-s"); }},
    {"-T SCRIPT", "Use a linker script", [](Parsed& o, Value path) { passWordToLinker(o, "-T" + path); }},
    {"-z KEYWORD", "Pass -z KEYWORD to the linker", [](Parsed& o, Value word) { passToLinker(o, "-Wl,-z," + word); }},
    {"-Wl,<A,B>", "Options for the linker", [](Parsed& o, Value words) { passToLinker(o, "-Wl," + words); }},
    {"-Xlinker WORD", "One word for the linker", passWordToLinker},
    {"-Wa,<A,B>", "Options for the assembler",
     [](Parsed& o, Value words) { append(o.assemblerFlags, split(words, ',')); }},
    {"-Xassembler WORD", "One word for the assembler", [](Parsed& o, Value word) { o.assemblerFlags.push_back(word); }},
};

constexpr OptionRow messageRows[] = {
    {"-w", "Hide warnings", [](Parsed& o, Value) { o.warnings.hideAll = true; }},
    {"-W<name>", "-Wall, -Wextra, -Werror; and for one warning -WNAME, -Wno-NAME, -Werror=NAME", setWarning},
    {"-pedantic", "Warn of what ISO C forbids", [](Parsed& o, Value) { o.warnings.apply("pedantic"); }},
    {"-pedantic-errors", "Refuse what ISO C forbids", [](Parsed& o, Value) { o.warnings.pedanticErrors = true; }},
    {"-v", "Print each external command, and where headers are looked for", turnOn<&Options::verbose>},
    {"--lsp", "Be an editor's language server, on standard input and output", turnOn<&Options::lsp>},
    {"--help", "Print this text", turnOn<&Options::help>},
    {"--version", "Print the version", turnOn<&Options::version>},
};

constexpr OptionRow passRows[] = {
    {"--emit=FORM", "Write tokens, ast, ir or llvm (after the mid-end), or mir (after the last machine pass)", setEmit},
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
    {"--thread-threshold=WORK", "Use threads for loops of so many instructions; 0 tests every parallel loop",
     [](Parsed& o, Value work) { o.frontend.code.threadThreshold = numberFrom(work, "--thread-threshold=", 0); }},
    {"--remarks", "Say what was inlined, interchanged, vectorised or parallelised, and why not",
     turnOn<&Options::remarks>},
    {"--explain=FILE", "Write an HTML page that shows every stage", [](Parsed& o, Value file) { o.explain = file; }},
    {"--gdb", "Build with -g and open gdb on the program, foreign or not", wantDebugger},
    {"--bisect", "Name the pass and function that make -O2 behave unlike -O0 on standard input",
     turnOn<&Options::bisect>},
    {"--break-pass=PASS,FUNCTION", nullptr, setBrokenPass},
};

constexpr OptionRow testRows[] = {
    {"--test", "Run the test cases in the given files and folders", turnOn<&Options::test>},
    {"--update", "With --test, rewrite the golden files", turnOn<&Options::update>},
    {"--record", "With --test, first write each missing .out file from a --checked run", turnOn<&Options::record>},
    {"--compiler=COMMAND", "With --test, grade another compiler; COMMAND has {source} and {output}", setGradedCompiler},
    {"--junit=FILE", "With --test, also write a JUnit report", [](Parsed& o, Value file) { o.junit = file; }},
    {"-j COUNT", "With --test, how many cases run at once; the default is one for each processor",
     [](Parsed& o, Value count) { o.jobs = numberFrom(count, "-j", 1); }},
    {"--time-limit=SECONDS", "With --test or --bisect, how long one compilation or run may take; the default is 60",
     setTimeLimit},
};

constexpr OptionRow makeRows[] = {
    {"-MMD", "Also write a make rule that lists the headers used", wantDependencies<false, false>},
    {"-MD", "The same, with the standard headers", wantDependencies<false, true>},
    {"-MM", "Write only the rule", wantDependencies<true, false>},
    {"-M", "The same, with the standard headers", wantDependencies<true, true>},
    {"-MF FILE", "Where the rule goes", [](Parsed& o, Value file) { o.dependencies.file = file; }},
    {"-MT TARGET", "The rule's target", [](Parsed& o, Value target) { o.dependencies.targets.push_back(target); }},
    {"-MQ TARGET", "The same, quoted for make",
     [](Parsed& o, Value target) { o.dependencies.targets.push_back(quoteForMake(target)); }},
    {"-MP", "Add an empty rule for each header", [](Parsed& o, Value) { o.dependencies.addsEmptyRules = true; }},
    {"-MG", "With -M or -MM, list a missing header and go on",
     [](Parsed& o, Value) { o.preprocessor.mayLackHeaders = true; }},
    {"-dumpmachine", "Print the target's triple", [](Parsed& o, Value) { o.query = "-dumpmachine"; }},
    {"-dumpversion", "Print the version of GNU C that __GNUC__ claims",
     [](Parsed& o, Value) { o.query = "-dumpversion"; }},
    {"-dumpfullversion", nullptr, [](Parsed& o, Value) { o.query = "-dumpversion"; }},
    {"-print-<what>", "Print where the linker looks, as with -print-search-dirs or -print-file-name=NAME",
     [](Parsed& o, Value what) { o.query = "-print-" + what; }},
    {"--print-file-name=NAME", nullptr, [](Parsed& o, Value name) { o.query = "-print-file-name=" + name; }},
    {"--print-prog-name=NAME", nullptr, [](Parsed& o, Value name) { o.query = "-print-prog-name=" + name; }},
    {"--print-<what>", nullptr, [](Parsed& o, Value what) { o.query = "-print-" + what; }},
    {"-pipe", "No effect", ignore},
    {"-m<name>", "No effect: -m64, -mcpu=NAME, -mtune=NAME and the like",
     [](Parsed&, Value name) { applyMachineFlag(name); }},
};

constexpr OptionGroup groups[] = {
    {"Output", outputRows},    {"Code", codeRows},           {"C", cRows},          {"Linking", linkRows},
    {"Messages", messageRows}, {"Looking inside", passRows}, {"Testing", testRows}, {"Makefiles", makeRows},
};

}  // namespace

std::string_view nameOf(Language language) {
  return std::ranges::find(languageNames, language, &std::pair<std::string_view, Language>::second)->first;
}

std::span<const OptionGroup> optionGroups() {
  return groups;
}

}  // namespace driver
