#include "driver/build.h"

#include <fmt/core.h>

#include <algorithm>
#include <csignal>
#include <fstream>

#include "driver/compile/compiler.h"
#include "driver/compile/preprocessing.h"
#include "driver/debug/debugger.h"
#include "driver/options/options.h"
#include "driver/outputs.h"
#include "driver/session.h"
#include "driver/system/files.h"
#include "driver/system/messages.h"
#include "driver/text/text.h"
#include "driver/toolchain/platform.h"
#include "driver/toolchain/toolchain.h"
#include "support/errors.h"

namespace driver {
namespace {
using support::UserError;

/// As in a shell, a program that a signal ended gives this plus the signal's number.
constexpr int signalExitCodeBase = 128;

/// Objects and libraries go by many names, such as libz.so.1 and util.lo.
bool isForLinker(const std::string& path) {
  std::string start(4, ' ');
  if (isRegularFile(path)) std::ifstream(path).read(start.data(), static_cast<std::streamsize>(start.size()));
  return start == "\177ELF" || start == "!<ar";
}

Language languageOf(const Input& input, Goal goal) {
  Language language = input.language != Language::FromSuffix ? input.language : languageOfPath(input.path);
  if (language == Language::Header && goal > Goal::Ast) {
    throw UserError(fmt::format("'{}' is a header; name the .c files that include it, or use -x c", input.path));
  }
  if (language != Language::FromSuffix) return language == Language::Header ? Language::C : language;
  if (input.path == "-") {
    if (goal != Goal::Preprocessed) throw UserError("standard input needs -x sysy or -x c before it");
    return Language::C;
  }
  if (isForLinker(input.path)) return Language::Linker;
  throw UserError(fmt::format("cannot tell the language of '{}' from its suffix; use -x sysy or -x c", input.path));
}

std::vector<Input> identifyInputs(const Options& options) {
  std::vector<Input> inputs = options.inputs;
  bool isLastLanguageUsed = options.language == Language::FromSuffix;
  for (Input& input : inputs) {
    if (input.isOption) continue;
    if (input.path != "-") requireReadable(input.path);
    isLastLanguageUsed |= input.language == options.language;
    input.language = languageOf(input, options.goal);
  }
  if (!isLastLanguageUsed) printMessage("warning", "-x has no effect after the last file");
  return inputs;
}

class Build {
 public:
  Build(const Options& options, Session& session, PassObserver* observer)
      : options_(options),
        session_(session),
        cleanup_(session.cleanup),
        scratch_(cleanup_),
        toolchain_(options, cleanup_, scratch_),
        compiler_(options, session),
        inputs_(identifyInputs(options)) {
    bool stopsInPipeline = !options.passes.stopAfter.empty() || !options.passes.only.empty();
    goal_ = stopsInPipeline ? std::min(options.goal, Goal::Mir) : options.goal;
    link_.platform = options.platform;
    if (observer != nullptr) compiler_.observe(*observer);
  }

  int run() {
    if (!options_.query.empty()) {
      printOutput(toolchain_.answer(options_.query));
      return 0;
    }
    if (std::ranges::all_of(inputs_, &Input::isOption)) return runWithoutFiles();
    checkOutputs();
    bool failed = false;
    for (const Input& input : inputs_) {
      try {
        take(input);
      } catch (const support::ReportedError&) {
        failed = true;  // The other inputs may have errors to report too.
      }
    }
    if (failed) return userErrorExitCode;
    compiler_.report();
    if (!options_.explain.empty()) writeOutput(cleanup_, options_.explain, compiler_.explanation(scratch_));
    return goal_ == Goal::Executable ? link() : 0;
  }

 private:
  /// Build systems find out which linker is used with `-Wl,--version`.
  int runWithoutFiles() {
    if (std::ranges::count(asLinkerWords(linkerOptions()), "--version") == 0) {
      throw UserError("no input file; try --help");
    }
    printOutput(toolchain_.answer("-Wl,--version"));
    return 0;
  }

  std::vector<std::string> linkerOptions() const {
    std::vector<std::string> words;
    for (const Input& input : inputs_) {
      if (input.isOption) words.push_back(input.path);
    }
    return words;
  }

  /// Whether the input is already at the goal, or past it.
  bool isUnused(const Input& input) const {
    if (input.language == Language::Linker) return goal_ < Goal::Executable;
    if (input.language == Language::AssemblyWithMacros && goal_ == Goal::Preprocessed) return false;
    bool isAssembly = input.language == Language::Assembly || input.language == Language::AssemblyWithMacros;
    return isAssembly && goal_ < Goal::Object;
  }

  std::string outputFor(const Input& input) const {
    if (!options_.output.empty()) return options_.output;
    if (goal_ == Goal::Executable) return options_.run || options_.gdb ? "/dev/null" : "a.out";
    if (goal_ < Goal::Assembly || (goal_ == Goal::Assembly && input.path == "-")) return "-";
    return besideOutputs(input, goal_ == Goal::Assembly ? ".s" : ".o");
  }

  static std::string besideOutputs(const Input& input, std::string_view suffix) {
    return stemOf(input.path) + std::string(suffix);
  }

  void checkOutputs() const {
    auto outputCount = std::ranges::count_if(inputs_, [&](const Input& input) { return !isUnused(input); });
    if (goal_ != Goal::Executable && !options_.output.empty() && options_.output != "/dev/null" && outputCount > 1) {
      throw UserError("-o names one file, but there is an output for each input");
    }
    // Generating a source file is what -E is good for.
    bool mayBeSource = goal_ == Goal::Preprocessed && !options_.dependencies.instead;
    for (const Input& producer : inputs_) {
      if (!isUnused(producer)) requireSafe(outputFor(producer), mayBeSource);
      if (goal_ == Goal::Executable) break;
    }
    requireSafe(options_.dependencies.file);
    requireSafe(options_.explain);
    for (const std::string& output : outputsOfToolOptions(linkerOptions())) requireSafe(output);
    for (const std::string& output : outputsOfToolOptions(options_.assemblerFlags)) requireSafe(output);
  }

  void requireSafe(const std::string& output, bool mayBeSource = false) const {
    for (const Input& input : inputs_) {
      if (!input.isOption) requireDistinct(output, input.path);
    }
    if (!mayBeSource) requireNotSource(output);
  }

  void take(const Input& input) {
    if (isUnused(input)) {
      if (!input.isOption) printMessage("warning", fmt::format("'{}' is not used, as nothing is linked", input.path));
    } else if (input.isOption) {
      link_.addOption(input.path);
    } else if (input.language == Language::Linker) {
      link_.addFile(input.path);
    } else if (input.language == Language::Assembly) {
      assemble(input, options_.chosenPlatform(), "",
               input.path == "-" ? scratch_.write("stdin.s", readFile("-")) : input.path);
    } else if (input.language == Language::C || input.language == Language::AssemblyWithMacros) {
      frontend::Preprocessed preprocessed = preprocess(input);
      translate(input, std::move(preprocessed.text), &preprocessed.origins);
    } else {
      translate(input, readFile(input.path), nullptr);
    }
  }

  static std::string shownName(const Input& input) { return input.path == "-" ? "<stdin>" : input.path; }

  /// Also writes the make rule. With -M and -MM, the rule takes the place of the text.
  frontend::Preprocessed preprocess(const Input& input) {
    frontend::Preprocessed result = preprocessFile(options_, shownName(input), readFile(input.path),
                                                   input.language == Language::AssemblyWithMacros);
    const DependencyOptions& rules = options_.dependencies;
    for (const frontend::Header& header : result.headers) {
      for (const std::string& output : {options_.output, options_.explain, rules.file}) {
        if (!output.empty()) requireDistinct(output, header.path);
      }
    }
    if (!rules.alongside && !rules.instead) return result;

    bool namesResult = goal_ >= Goal::Assembly && !options_.output.empty() && options_.output != "-";
    std::string target = namesResult ? options_.output : besideOutputs(input, ".o");
    std::string rule = makeRule(options_, target, input.path == "-" ? "" : input.path, result.headers);
    if (rules.instead) result.text = rules.file.empty() ? rule : "";
    if (!rules.instead || !rules.file.empty()) {
      std::string file = rules.file.empty() ? withSuffix(target, ".d") : rules.file;
      requireSafe(file);
      writeOutput(cleanup_, file, rule);
    }
    return result;
  }

  void translate(const Input& input, std::string text, const frontend::Origins* origins) {
    if (goal_ == Goal::Preprocessed) return writeOutput(cleanup_, outputFor(input), text);
    if (input.language == Language::AssemblyWithMacros) {
      return assemble(input, options_.chosenPlatform(), "", scratch_.write("code.s", text));
    }
    Compiled compiled = compiler_.compile(shownName(input), std::move(text), input.language, origins);
    if (goal_ <= Goal::Assembly) return writeOutput(cleanup_, outputFor(input), compiled.text);
    assemble(input, *compiled.platform, compiled.march, scratch_.write("code.s", compiled.text));
  }

  void assemble(const Input& input, const Platform& platform, std::string_view march, const std::string& assembly) {
    std::string object = toolchain_.assemble(platform, march, assembly);
    if (goal_ == Goal::Object) {
      writeOutput(cleanup_, outputFor(input), readFile(object, noSizeLimit));
      return;
    }
    if (link_.platform != nullptr && link_.platform != &platform) {
      throw UserError(fmt::format("'{}' is for another target than the inputs before it", input.path));
    }
    link_.platform = &platform;
    link_.addFile(object);
  }

  int link() {
    if (link_.platform == nullptr) link_.platform = &hostPlatform();
    std::string executable = toolchain_.link(link_);
    if (!fileExists(executable)) return 0;  // The linker was only asked something, as with -Wl,--version.
    if (!(options_.run || options_.gdb) || !options_.output.empty()) {
      writeOutput(cleanup_, outputFor(inputs_.front()), readFile(executable, noSizeLimit), FileMode::Executable);
    }
    if (options_.gdb) return openDebugger(*link_.platform, executable, options_, session_, scratch_);
    return options_.run ? runProgram(executable) : 0;
  }

  int runProgram(const std::string& executable) {
    Command command = commandToRun(*link_.platform, executable);
    append(command.words, options_.programArguments);
    if (options_.verbose) printError(quoteWords(command.words) + "\n");
    forbidCoreFiles();
    Outcome outcome = runAttached(cleanup_, command);
    if (outcome.signal == 0) return outcome.exitCode;
    if (outcome.signal != SIGPIPE && outcome.signal != SIGINT) {
      printMessage("note", "the program " + outcome.describe());
    }
    return signalExitCodeBase + outcome.signal;
  }

  const Options& options_;
  Session& session_;
  Cleanup& cleanup_;
  ScratchFolder scratch_;
  Toolchain toolchain_;
  Compiler compiler_;
  std::vector<Input> inputs_;
  Goal goal_;
  LinkJob link_;
};

}  // namespace

int build(const Options& options, Session& session, PassObserver* observer) {
  return Build(options, session, observer).run();
}

}  // namespace driver
