#include "driver/debug/bisect.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <map>

#include "driver/build.h"
#include "driver/compile/observers.h"
#include "driver/compile/stages.h"
#include "driver/compile/unit.h"
#include "driver/session.h"
#include "driver/system/files.h"
#include "driver/system/messages.h"
#include "driver/text/diff.h"
#include "driver/text/text.h"
#include "driver/toolchain/toolchain.h"
#include "midend/ir/module.h"
#include "support/errors.h"

namespace driver {
namespace {

/// An optimised program that takes this many times as long as the plain one, and the margin, is taken to hang.
constexpr int hangFactor = 4;
constexpr std::chrono::seconds hangMargin(3);

/// Allows only the first optional steps, and notes what the last of them did.
class StepLimit : public PassObserver {
 public:
  explicit StepLimit(size_t limit) : limit_(limit) {}

  size_t stepsSeen = 0;
  std::string pass;
  std::vector<std::string> functions;
  std::string diff;

  bool allows(const Step& /*step*/) override { return ++stepsSeen <= limit_; }

  void before(const Step& step) override {
    if (isLast(step)) before_ = textsOf(step);
  }

  void after(const Step& step, bool /*changed*/) override {
    if (!isLast(step)) return;
    pass = step.stage.label;
    for (const auto& [name, text] : textsOf(step)) {
      if (text == before_[name]) continue;
      functions.push_back(fmt::format("'{}'", name));
      diff += unifiedDiff(before_[name], text, fmt::format("{} before {}", name, pass),
                          fmt::format("{} after {}", name, pass), wantsColour(STDOUT_FILENO));
    }
  }

 private:
  using TextByFunction = std::map<std::string, std::string>;

  bool isLast(const Step& step) const { return stepsSeen == limit_ && step.stage.isOptional(); }

  static TextByFunction textsOf(const Step& step) {
    TextByFunction texts;
    for (const std::string& name : step.functionNames()) texts[name] = step.unit.printFunction(name);
    return texts;
  }

  size_t limit_;
  TextByFunction before_;
};

bool isAlike(const Outcome& a, const Outcome& b) {
  return a.output == b.output && a.exitCode == b.exitCode && a.signal == b.signal && a.stopped == b.stopped;
}

std::string describeDifference(const Outcome& plain, const Outcome& optimised) {
  if (plain.describe() != optimised.describe()) {
    return fmt::format("At -O0 the program {}; with this step it {}.\n", plain.describe(), optimised.describe());
  }
  auto differs = std::ranges::mismatch(plain.output, optimised.output).in1;
  return fmt::format("With this step, line {} of the output differs from that at -O0.\n",
                     1 + std::count(plain.output.begin(), differs, '\n'));
}

std::string describeCulprit(const StepLimit& step) {
  std::string names = join(step.functions, ", ");
  std::string subject =
      names.empty() ? "the module's data" : fmt::format("function{} {}", step.functions.size() > 1 ? "s" : "", names);
  return fmt::format("The pass '{}' on {} changes the program's behaviour.\n", step.pass, subject);
}

class Bisection {
 public:
  Bisection(const Options& options, Session& session)
      : options_(options), session_(session), scratch_(session.cleanup), timeLimit_(options.timeLimitSeconds) {
    options_.platform = &options.chosenPlatform();
    options_.output = scratch_.newPath("program");
  }

  int run() {
    compileUnoptimised(true);
    options_.warnings.hideAll = true;
    if (isatty(STDIN_FILENO) != 0) printMessage("note", "type the program's input, and end it with Ctrl-D");
    input_ = scratch_.write("input", readFile("-"));
    Outcome checked = execute();
    if (checked.signal == SIGABRT && checked.errors.find(": error: ") != std::string::npos) {
      printError(checked.errors);
      printOutput("The program has undefined behaviour on this input, so no pass is to blame.\n");
      return userErrorExitCode;
    }
    learnPlainBehaviour();
    search();
    return 0;
  }

 private:
  void compile(const Options& options, PassObserver* observer) {
    if (build(options, session_, observer) != 0) throw support::ReportedError();
  }

  void compileUnoptimised(bool checked) {
    Options options = options_;
    options.passes.optimise = false;
    options.frontend.checked = options.frontend.checked || checked;
    compile(options, nullptr);
  }

  Outcome execute() {
    Command command = commandToRun(*options_.platform, options_.output);
    append(command.words, options_.programArguments);
    command.input = input_;
    forbidCoreFiles();
    return runCaptured(session_.cleanup, command, timeLimit_);
  }

  Outcome runOptimised(StepLimit& limit) {
    options_.passes.optimise = true;
    compile(options_, &limit);
    return execute();
  }

  void learnPlainBehaviour() {
    compileUnoptimised(false);
    auto started = std::chrono::steady_clock::now();
    plain_ = execute();
    auto taken = std::chrono::steady_clock::now() - started;
    if (!plain_.stopped.empty()) throw support::UserError("at -O0 the program " + plain_.stopped);
    if (!isAlike(plain_, execute())) throw support::UserError("two runs at -O0 differ, so there is nothing to compare");
    timeLimit_ = std::chrono::ceil<std::chrono::seconds>(hangFactor * taken) + hangMargin;
  }

  void search() {
    StepLimit all(SIZE_MAX);
    if (isAlike(plain_, runOptimised(all))) return printOutput("-O0 and -O2 behave alike on this input.\n");
    StepLimit none(0);
    if (!isAlike(plain_, runOptimised(none))) {
      return printOutput(
          "-O2 differs from -O0 with every optional pass off: the fault is in 'isel' or 'regalloc'.\n"
          "--verify-each checks the register allocation, and names the function.\n");
    }
    size_t good = 0;
    size_t bad = all.stepsSeen;
    while (bad - good > 1) {
      size_t middle = good + (bad - good) / 2;
      StepLimit limit(middle);
      if (isAlike(plain_, runOptimised(limit))) {
        good = middle;
      } else {
        bad = middle;
      }
    }
    StepLimit culprit(bad);
    Outcome outcome = runOptimised(culprit);
    if (isAlike(plain_, outcome)) throw support::UserError("two runs at -O2 differ, so no one step can be named");
    printOutput(describeCulprit(culprit) + describeDifference(plain_, outcome) + "\n" + culprit.diff);
  }

  Options options_;
  Session& session_;
  ScratchFolder scratch_;
  std::chrono::seconds timeLimit_;
  std::string input_;
  Outcome plain_;
};

}  // namespace

int bisect(const Options& options, Session& session) {
  return Bisection(options, session).run();
}

}  // namespace driver
