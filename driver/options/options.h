#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "frontend/options.h"
#include "frontend/preprocess/preprocess.h"
#include "support/diagnostics.h"

namespace driver {
struct Platform;

/// What an input is. `Linker` stands for objects, archives and the options that keep their place among them.
enum class Language : uint8_t {
  FromSuffix,
  SysY,
  C,
  Header,
  PreprocessedC,
  Ir,
  Mir,
  Assembly,
  AssemblyWithMacros,
  Linker
};

struct Input {
  std::string path;
  Language language = Language::FromSuffix;
  bool isOption = false;  ///< Such as -lm; not a file.
};

/// How far to take the inputs. When several are asked for, the earliest wins, as in gcc.
enum class Goal : uint8_t { Preprocessed, Tokens, Ast, Llvm, Ir, Mir, Assembly, Object, Executable };

/// Which passes run. These are what a stopped compilation records, so that it can be resumed.
struct PassOptions {
  std::optional<bool> optimise;  ///< Unset without -O.
  std::string startAfter;
  std::string stopAfter;
  std::vector<std::string> only;
  std::vector<std::string> disabled;
};

/// The -M family: rules that tell make which headers a C file depends on.
struct DependencyOptions {
  bool alongside = false;  ///< -MD or -MMD: write the rules to a file, and compile too.
  bool instead = false;    ///< -M or -MM: the rules are the output.
  bool systemHeaders = false;
  bool addsEmptyRules = false;       ///< -MP
  std::vector<std::string> targets;  ///< -MT and -MQ
  std::string file;
};

struct Options {
  std::vector<Input> inputs;
  Language language = Language::FromSuffix;  ///< Set by the last -x, for the files that follow.
  std::string output;                        ///< Empty without -o.
  Goal goal = Goal::Executable;
  bool run = false;
  bool gdb = false;
  bool bisect = false;
  std::vector<std::string> programArguments;

  const Platform* platform = nullptr;  ///< Null without --target.
  std::string march;                   ///< Empty without -march.
  PassOptions passes;
  frontend::Options frontend;  ///< See frontendOptions().
  frontend::PrefixMap debugPrefixes;

  frontend::PreprocessorSettings preprocessor;  ///< What the flags say; the target's part is added for each file.
  std::vector<std::string> lastHeaderFolders;   ///< -idirafter
  bool hasStandardHeaders = true;               ///< Not with -nostdinc.
  std::string systemRoot;
  std::vector<std::string> assemblerFlags;
  DependencyOptions dependencies;

  support::WarningSettings warnings;
  std::optional<bool> colour;  ///< -fdiagnostics-color
  bool verbose = false;

  unsigned registerLimit = 0;
  bool verifyEach = false;
  bool statistics = false;
  bool timePasses = false;
  bool remarks = false;
  std::optional<std::string> printChanged;  ///< The function to show; empty for all of them.
  std::string explain;                      ///< Where the page goes; empty for no page.
  std::string brokenPass;                   ///< With brokenFunction, the step that is to miscompile.
  std::string brokenFunction;

  bool help = false;
  bool version = false;
  std::string query;  ///< Such as -dumpmachine.
  bool listPasses = false;
  bool test = false;
  bool update = false;
  bool record = false;
  std::vector<std::string> gradedCompiler;  ///< --compiler, with `{source}` and `{output}` still in its words.
  std::string junit;
  unsigned jobs = 0;  ///< 0 for one on each processor.
  bool lsp = false;
  unsigned timeLimitSeconds = 60;
  /// The options that the test runner and the language server hand on to each compilation.
  std::vector<std::string> forwardedFlags;

  /// The target and the instruction set, with the defaults filled in.
  const Platform& chosenPlatform() const;
  std::string chosenMarch() const;

  frontend::Options frontendOptions(Language source) const;
  support::DiagnosticOptions diagnosticOptions() const;
};

/// Throws a UserError for an unknown option or a bad value. `words` excludes the program's name.
Options parseOptions(const std::vector<std::string>& words);

std::string helpText();

/// The language that a file's suffix stands for, or FromSuffix if there is none.
Language languageOfPath(const std::string& path);

/// What -x calls a language.
std::string_view nameOf(Language language);

}  // namespace driver
