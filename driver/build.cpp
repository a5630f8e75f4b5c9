#include "driver/build.h"

#include <fmt/core.h>

#include <algorithm>
#include <csignal>

#include "driver/compiler.h"
#include "driver/debugger.h"
#include "driver/messages.h"
#include "driver/options.h"
#include "driver/platform.h"
#include "driver/session.h"
#include "driver/system/files.h"
#include "driver/text.h"
#include "driver/toolchain.h"
#include "support/errors.h"

namespace driver {
namespace {
using support::UserError;

/// As in a shell, a program that a signal ended gives this plus the signal's number.
constexpr int signalExitCodeBase = 128;

std::vector<Input> identifyInputs(const Options& options) {
  std::vector<Input> inputs = options.inputs;
  for (Input& input : inputs) {
    if (input.isOption) continue;
    if (input.path != "-") requireReadable(input.path);
    if (input.language == Language::FromSuffix) input.language = languageOfPath(input.path);
    if (input.language != Language::FromSuffix) continue;
    if (input.path != "-") {
      throw UserError(fmt::format("cannot tell the language of '{}' from its suffix; use -x sysy or -x c", input.path));
    }
    if (options.goal != Goal::Preprocessed) throw UserError("standard input needs -x sysy or -x c before it");
    input.language = Language::C;
  }
  if (std::ranges::all_of(inputs, &Input::isOption)) throw UserError("no input file; try --help");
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
  /// Whether the input is already at the goal, or past it.
  bool isUnused(const Input& input) const {
    if (input.language == Language::Linker) return goal_ < Goal::Executable;
    return input.language == Language::Assembly && goal_ < Goal::Object;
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
    for (const Input& producer : inputs_) {
      if (!isUnused(producer)) requireNotInput(outputFor(producer));
      if (goal_ == Goal::Executable) break;
    }
    if (!options_.dependencies.file.empty()) requireNotInput(options_.dependencies.file);
    if (!options_.explain.empty()) requireNotInput(options_.explain);
  }

  void requireNotInput(const std::string& output) const {
    for (const Input& input : inputs_) {
      if (!input.isOption && output != "-" && isSameFile(output, input.path == "-" ? "/dev/stdin" : input.path)) {
        throw UserError(fmt::format("the output '{}' would overwrite the input '{}'", output, input.path));
      }
    }
  }

  void take(const Input& input) {
    if (isUnused(input)) {
      if (!input.isOption) printMessage("warning", fmt::format("'{}' is not used, as nothing is linked", input.path));
    } else if (input.isOption) {
      link_.words.push_back(input.path);
      if (input.path.starts_with("-l") || input.path == "-pthread") link_.needsCLibrary = true;
    } else if (input.language == Language::Linker) {
      addObject(input.path);
    } else if (input.language == Language::Assembly) {
      assemble(input, options_.chosenPlatform(),
               input.path == "-" ? scratch_.write("stdin.s", readFile("-")) : input.path);
    } else {
      compile(input);
    }
  }

  std::string readSource(const Input& input) {
    if (input.language != Language::C) return readFile(input.path);
    bool namesResult = goal_ >= Goal::Assembly && !options_.output.empty() && options_.output != "-";
    return toolchain_.preprocess(input.path, namesResult ? options_.output : besideOutputs(input, ".o"));
  }

  void compile(const Input& input) {
    std::string text = readSource(input);
    if (goal_ == Goal::Preprocessed) {
      writeOutput(cleanup_, outputFor(input), text);
      return;
    }
    Compiled compiled = compiler_.compile(input.path == "-" ? "<stdin>" : input.path, std::move(text), input.language);
    if (goal_ <= Goal::Assembly) {
      writeOutput(cleanup_, outputFor(input), compiled.text);
      return;
    }
    if (compiled.march == avx2March) link_.needsAvx2 = true;
    assemble(input, *compiled.platform, scratch_.write("code.s", compiled.text));
  }

  void assemble(const Input& input, const Platform& platform, const std::string& assembly) {
    std::string object = toolchain_.assemble(platform, assembly);
    if (goal_ == Goal::Object) {
      writeOutput(cleanup_, outputFor(input), readFile(object, noSizeLimit));
      return;
    }
    if (link_.platform != nullptr && link_.platform != &platform) {
      throw UserError(fmt::format("'{}' is for another target than the inputs before it", input.path));
    }
    link_.platform = &platform;
    addObject(object);
  }

  void addObject(const std::string& path) {
    link_.words.push_back(asOperand(path));
    std::string bytes = path.ends_with(".o") ? readFile(path, noSizeLimit) : "";
    size_t mark = bytes.find(sysyMark);
    if (mark == std::string::npos) {
      link_.needsCLibrary = true;
      return;
    }
    link_.hasSysy = true;
    if (std::string_view(bytes).substr(mark + sysyMark.size()).starts_with(avx2March)) link_.needsAvx2 = true;
  }

  int link() {
    if (link_.platform == nullptr) link_.platform = &hostPlatform();
    std::string executable = toolchain_.link(link_);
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
