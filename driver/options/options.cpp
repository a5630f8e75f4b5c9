#include "driver/options/options.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <map>

#include "driver/options/option_table.h"
#include "driver/options/words.h"
#include "driver/system/messages.h"
#include "driver/text/text.h"
#include "driver/toolchain/platform.h"
#include "support/errors.h"

namespace driver {
namespace {
namespace po = boost::program_options;

/// A row's spelling, taken apart: "--target=NAME" has the flag "--target" and the form '='.
struct Spelling {
  explicit Spelling(std::string_view text)
      : flag(text.substr(0, text.find_first_of(" =[<"))), form(flag.size() < text.size() ? text[flag.size()] : '\0') {}

  bool isLetter() const { return flag.size() == 2; }
  bool takesValue() const { return form != '\0'; }
  /// The value, if any, is part of the same word, as in -O2 and -Wall.
  bool isAttached() const { return form == '[' || form == '<'; }
  /// What precedes a value in the same word.
  std::string valuePrefix() const { return std::string(flag) + (isLetter() || form == ' ' || form == '<' ? "" : "="); }
  /// The name by which Boost reports the option. It may hold no comma.
  std::string key() const {
    std::string_view name = flag.starts_with("--") ? flag.substr(2) : flag;
    return std::string(name.substr(0, name.find(',')));
  }

  std::string_view flag;
  char form;
};

[[noreturn]] void refuseUnknown(std::string_view word) {
  throw support::UserError(fmt::format("unknown option '{}'; try --help", word));
}

/// The longest counts, so that -Wl,-s is not taken for a warning.
std::optional<Spelling> longestSpellingOf(const std::string& word) {
  std::optional<Spelling> longest;
  for (const OptionGroup& group : optionGroups()) {
    for (const OptionRow& row : group.rows) {
      Spelling spelling(row.spelling);
      bool fits = word == spelling.flag || (spelling.takesValue() && word.starts_with(spelling.valuePrefix()));
      if (fits && (!longest || spelling.flag.size() > longest->flag.size())) longest = spelling;
    }
  }
  return longest;
}

/// Reads the spellings that Boost has no style for. gcc's -O2 may not take the next word as its value, its long names
/// have one dash, and its letters do not combine: -shared is not -s -h -a -r -e -d.
std::vector<po::option> parseGccStyle(std::vector<std::string>& words) {
  const std::string word = words.front();
  if (word.size() < 2 || !word.starts_with('-')) return {};
  std::optional<Spelling> spelling = longestSpellingOf(word);
  if (!spelling && !word.starts_with("--")) refuseUnknown(word);
  if (!spelling || (word.starts_with("--") && !spelling->isAttached())) return {};

  po::option option(spelling->key(), {});
  bool isBare = word == spelling->flag;
  bool takesNextWord = isBare && spelling->form == ' ' && words.size() > 1;
  std::string attached = isBare ? "" : word.substr(spelling->valuePrefix().size());
  if (spelling->takesValue()) option.value.push_back(takesNextWord ? words[1] : attached);
  auto end = words.begin() + (takesNextWord ? 2 : 1);
  option.original_tokens.assign(words.begin(), end);
  words.erase(words.begin(), end);
  return {option};
}

po::parsed_options parseWords(const std::vector<std::string>& words, std::map<std::string, const OptionRow*>& rows) {
  po::options_description description;
  for (const OptionGroup& group : optionGroups()) {
    for (const OptionRow& row : group.rows) {
      Spelling spelling(row.spelling);
      rows[spelling.key()] = &row;
      description.add_options()(spelling.key().c_str(), new po::untyped_value(!spelling.takesValue()));
    }
  }
  constexpr int style = po::command_line_style::unix_style & ~po::command_line_style::allow_guessing;
  try {
    return po::command_line_parser(words)
        .options(description)
        .style(style)
        .extra_style_parser(parseGccStyle)
        .allow_unregistered()
        .run();
  } catch (const po::invalid_command_line_syntax& error) {
    bool hasExtra = error.kind() == po::invalid_syntax::extra_parameter;
    throw support::UserError(
        fmt::format("option '{}' {}", error.get_option_name(), hasExtra ? "takes no value" : "needs a value"));
  } catch (const po::error& error) {
    throw support::UserError(error.what());
  }
}

void checkCombination(const Options& options) {
  auto refuseIf = [](bool wrong, const char* message) {
    if (wrong) throw support::UserError(message);
  };
  bool stopsEarly =
      options.goal != Goal::Executable || !options.passes.stopAfter.empty() || !options.passes.only.empty();
  refuseIf(options.run && stopsEarly, "--run needs an executable, but another option stops before linking");
  refuseIf(options.run && options.test, "--run and --test cannot be combined");
  bool debugs = options.gdb || options.bisect;
  refuseIf(debugs && stopsEarly, "--gdb and --bisect need an executable, but another option stops before linking");
  refuseIf(debugs && (options.run || options.test || options.gdb == options.bisect),
           "only one of --run, --test, --gdb and --bisect can be given");
  refuseIf(debugs && std::ranges::count(options.inputs, "-", &Input::path) > 0,
           "with --gdb and --bisect, standard input is in use and cannot hold the source");
  refuseIf(options.bisect && !options.output.empty(), "--bisect and -o cannot be combined");
  refuseIf(!options.explain.empty() && (options.bisect || options.test || options.goal <= Goal::Ast),
           "--explain needs one compilation that runs the passes");
  refuseIf(!options.explain.empty() && options.explain == options.output, "--explain and -o name the same file");
  refuseIf(!options.run && !debugs && !options.programArguments.empty(), "arguments after -- need --run");
  refuseIf(options.preprocessor.mayLackHeaders && !options.dependencies.instead, "-MG needs -M or -MM");
  bool grades = !options.gradedCompiler.empty();
  refuseIf(!options.test && (grades || options.record || options.jobs != 0 || !options.junit.empty()),
           "--compiler, --record, --junit and -j need --test");
  refuseIf(grades && options.update, "--update is for sinter's own output, and cannot be combined with --compiler");
  refuseIf(options.lsp && (!options.inputs.empty() || options.test || debugs), "--lsp gets its files from the editor");
  refuseIf(options.update && !options.test, "--update needs --test");
  refuseIf(options.test && !options.output.empty(), "--test and -o cannot be combined");
  refuseIf(!options.passes.only.empty() && !(options.passes.stopAfter.empty() && options.passes.startAfter.empty()),
           "--run-pass cannot be combined with --stop-after or --start-after");
  bool knownMarch = std::ranges::any_of(platforms, [&](const Platform& one) { return one.hasMarch(options.march); });
  if (!options.march.empty() && !knownMarch) {
    throw support::UserError(
        fmt::format("unknown option '-march={}'; expected x86-64-v3, x86-64, armv8-a or rv64gc", options.march));
  }
}

bool isForTestRunner(std::string_view key) {
  return key == "test" || key == "update" || key == "time-limit" || key == "target" || key == "-O" || key == "-x" ||
         key == "compiler" || key == "-j" || key == "junit" || key == "record" || key == "lsp";
}

}  // namespace

const Platform& Options::chosenPlatform() const {
  return platform != nullptr ? *platform : hostPlatform();
}

std::string Options::chosenMarch() const {
  const Platform& chosen = chosenPlatform();
  if (march.empty()) return std::string(chosen.marches.front());
  if (!chosen.hasMarch(march)) {
    throw support::UserError(fmt::format("-march={} does not suit the target {}; see --target", march, chosen.name));
  }
  return march;
}

frontend::Options Options::frontendOptions(Language source) const {
  frontend::Options chosen = frontend;
  if (source != Language::SysY) chosen.dialect = frontend::Dialect::C;
  chosen.optimise = passes.optimise.value_or(false);
  chosen.code.isWholeProgram = chosen.wholeProgram;
  auto isMadeByLoops = [](const std::string& function) { return function.starts_with("mem"); };
  chosen.code.avoidsLibraryCalls = chosen.noBuiltin || std::ranges::any_of(chosen.noBuiltinNames, isMadeByLoops);
  return chosen;
}

support::DiagnosticOptions Options::diagnosticOptions() const {
  return {colour.value_or(wantsColour(STDERR_FILENO)), warnings};
}

Options parseOptions(const std::vector<std::string>& words) {
  ParsedOptions options;
  auto separator = std::ranges::find(words, "--");
  if (separator != words.end()) options.programArguments.assign(separator + 1, words.end());

  std::map<std::string, const OptionRow*> rows;
  for (const po::option& option : parseWords(unwrapPreprocessorFlags({words.begin(), separator}), rows).options) {
    std::string value = option.value.empty() ? "" : option.value.front();
    if (option.position_key >= 0) {
      options.inputs.push_back({value, options.language});
      continue;
    }
    if (option.unregistered) refuseUnknown(option.original_tokens.front());
    const OptionRow& row = *rows.at(option.string_key);
    Spelling spelling(row.spelling);
    if (value.empty() && spelling.takesValue() && !spelling.isAttached()) {
      throw support::UserError(fmt::format("option '{}' needs a value", spelling.flag));
    }
    row.apply(options, value);
    if (!isForTestRunner(option.string_key)) append(options.forwardedFlags, option.original_tokens);
  }
  if (options.checksOnly) options.output = "/dev/null";
  options.frontend.gnu89Inline = options.gnu89Inline.value_or(options.frontend.standard == frontend::Standard::C89);
  options.frontend.code.isPic = options.pic.value_or(options.isShared);
  checkCombination(options);
  return options;
}

std::string helpText() {
  std::string text =
      "Usage: sinter [OPTIONS] FILE...\n"
      "Compiles SysY (.sy, .sysy) and C (.c) for x86-64, AArch64 and RISC-V.\n"
      "Also takes .i, .ir, .mir, .s, .S, .o, .a and .so files. - is standard input, and @FILE holds more options.\n";
  for (const OptionGroup& group : optionGroups()) {
    text += fmt::format("\n{}:\n", group.title);
    for (const OptionRow& row : group.rows) {
      if (row.help != nullptr) text += fmt::format("  {:27} {}\n", row.spelling, row.help);
    }
  }
  return text;
}

/// Only SysY's suffixes may be in capitals, since to gcc .C means C++.
Language languageOfPath(const std::string& path) {
  constexpr std::pair<std::string_view, Language> suffixes[] = {{".sy", Language::SysY},
                                                                {".sysy", Language::SysY},
                                                                {".SY", Language::SysY},
                                                                {".SYSY", Language::SysY},
                                                                {".c", Language::C},
                                                                {".i", Language::PreprocessedC},
                                                                {".ir", Language::Ir},
                                                                {".mir", Language::Mir},
                                                                {".s", Language::Assembly},
                                                                {".o", Language::Linker},
                                                                {".a", Language::Linker},
                                                                {".so", Language::Linker},
                                                                {".h", Language::Header},
                                                                {".S", Language::AssemblyWithMacros},
                                                                {".sx", Language::AssemblyWithMacros},
                                                                {".ld", Language::Linker}};
  for (auto [suffix, language] : suffixes) {
    if (path.ends_with(suffix)) return language;
  }
  return Language::FromSuffix;
}

}  // namespace driver
