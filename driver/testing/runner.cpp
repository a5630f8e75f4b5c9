#include "driver/testing/runner.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <filesystem>
#include <mutex>
#include <thread>

#include "driver/options/options.h"
#include "driver/session.h"
#include "driver/system/files.h"
#include "driver/system/messages.h"
#include "driver/system/process.h"
#include "driver/testing/checks.h"
#include "driver/text/diff.h"
#include "driver/text/text.h"
#include "driver/toolchain/toolchain.h"
#include "support/errors.h"

namespace driver {
namespace {

constexpr size_t maxReportLines = 200;
/// Where progress cannot be redrawn in place, it is printed once for this many checks.
constexpr size_t checksPerProgressLine = 100;

/// Drops white space at the ends of lines and of the whole text, as the contest's judge does.
std::string trimmed(std::string_view text) {
  constexpr const char* blanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  std::string result;
  for (const std::string& line : splitLines(text.substr(0, text.find_last_not_of(blanks) + 1))) {
    result += line.substr(0, line.find_last_not_of(blanks) + 1) + '\n';
  }
  return result;
}

std::string shortened(const std::string& report) {
  std::vector<std::string> lines = splitLines(report);
  std::string result;
  for (size_t i = 0; i < std::min(lines.size(), maxReportLines); ++i) result += lines[i] + '\n';
  if (lines.size() > maxReportLines) result += fmt::format("({} more lines)\n", lines.size() - maxReportLines);
  return result;
}

/// Carries out one check. A failure is thrown as a UserError that explains it.
class CheckRun {
 public:
  CheckRun(const Check& check, const Options& options, Cleanup& cleanup)
      : check_(check), options_(options), cleanup_(cleanup), scratch_(cleanup) {}

  /// Returns whether the golden file was rewritten.
  bool run() {
    if (!check_.problem.empty()) throw support::UserError(check_.problem);
    std::string actual = actualResult();
    std::string expected = readFile(check_.expectedFile);
    if (check_.kind == Check::Kind::Run) {
      actual = trimmed(actual);
      expected = trimmed(expected);
    } else if (actual != expected) {
      // A checkout may have turned the golden file's line ends into CRLF.
      if (actual.find('\r') == std::string::npos) std::erase(expected, '\r');
    }
    if (actual == expected) return false;
    if (options_.update && check_.kind != Check::Kind::Run) {
      writeOutput(cleanup_, check_.expectedFile, actual);
      return true;
    }
    throw support::UserError("the result differs\n" +
                             unifiedDiff(expected, actual, check_.expectedFile, "actual", wantsColour(STDOUT_FILENO)));
  }

 private:
  std::string actualResult() {
    switch (check_.kind) {
      case Check::Kind::Run: return runProgram();
      case Check::Kind::Assembly: return compile("-").output;
      case Check::Kind::Diagnostics: return compile("/dev/null").errors;
      case Check::Kind::PassOutput: break;
    }
    Outcome outcome = compile("-");
    return outcome.output + outcome.errors;
  }

  /// Runs in the case's folder, so that messages name the file in the same way wherever the runner started.
  Outcome runInCaseFolder(Command command) {
    command.folder = std::filesystem::path(check_.source).parent_path();
    command.scratch = scratch_.path();
    if (command.input.empty()) command.input = "/dev/null";
    return runCaptured(cleanup_, command, std::chrono::seconds(options_.timeLimitSeconds));
  }

  Outcome compile(const std::string& output) {
    std::string file = std::filesystem::path(check_.source).filename();
    Command command = {{ownExecutable(), "-x", check_.language, asOperand(file), "-x", "none", "-o", output}};
    append(command.words, check_.flags);
    Outcome outcome = runInCaseFolder(command);
    bool refusedAsMeant = check_.kind == Check::Kind::Diagnostics && outcome.exitCode == userErrorExitCode;
    if (!outcome.succeeded() && !refusedAsMeant) {
      throw support::UserError(fmt::format("the compiler {}\n{}", outcome.describe(), outcome.errors));
    }
    return outcome;
  }

  std::string runProgram() {
    std::string executable = scratch_.newPath("program");
    compile(executable);
    Command command = commandToRun(*check_.platform, executable);
    if (std::string input = withSuffix(check_.source, ".in"); fileExists(input)) command.input = input;
    Outcome outcome = runInCaseFolder(command);
    if (outcome.signal != 0 || !outcome.stopped.empty()) {
      throw support::UserError(fmt::format("the program {}\n{}", outcome.describe(), outcome.errors));
    }
    bool lacksNewline = !outcome.output.empty() && !outcome.output.ends_with('\n');
    return fmt::format("{}{}{}\n", outcome.output, lacksNewline ? "\n" : "", outcome.exitCode);
  }

  const Check& check_;
  const Options& options_;
  Cleanup& cleanup_;
  ScratchFolder scratch_;
};

/// Counts results and prints them as they arrive, from any thread.
class Scoreboard {
 public:
  explicit Scoreboard(size_t total) : total_(total), redraws_(isatty(STDOUT_FILENO) != 0) {}

  void record(bool passed, const std::string& report) {
    std::lock_guard held(mutex_);
    ++done_;
    if (passed) ++passed_;
    std::string text = std::string(eraseProgress()) + report;
    if (redraws_ || done_ % checksPerProgressLine == 0) {
      text += fmt::format("[{}/{}]{}", done_, total_, redraws_ ? "" : "\n");
    }
    try {
      printOutput(text);
    } catch (const support::UserError&) {
      isHeard_ = false;
    }
  }

  /// False once nobody reads the report any more.
  bool isHeard() const { return isHeard_; }

  int finish() const {
    printOutput(fmt::format("{}{} passed, {} failed\n", eraseProgress(), passed_, done_ - passed_));
    return passed_ > 0 && passed_ == total_ ? 0 : userErrorExitCode;
  }

 private:
  std::string_view eraseProgress() const { return redraws_ ? "\r\x1b[K" : ""; }

  std::mutex mutex_;
  size_t total_;
  bool redraws_;
  size_t passed_ = 0;
  size_t done_ = 0;
  std::atomic<bool> isHeard_ = true;
};

void runCheck(const Check& check, const Options& options, Cleanup& cleanup, Scoreboard& scoreboard) {
  try {
    bool updated = CheckRun(check, options, cleanup).run();
    scoreboard.record(true, updated ? fmt::format("UPDATED {}\n", check.expectedFile) : "");
  } catch (const std::runtime_error& failure) {
    scoreboard.record(false, shortened(fmt::format("FAIL {}: {}", check.name, failure.what())));
  }
}

}  // namespace

int runTests(const Options& options, Cleanup& cleanup) {
  std::vector<Check> checks = findChecks(options);
  if (checks.empty()) {
    printMessage("error", "found no test case: a source needs a .out, .err, .expected or .TARGET.s file beside it");
  }
  forbidCoreFiles();

  Scoreboard scoreboard(checks.size());
  std::atomic<size_t> next = 0;
  auto work = [&] {
    for (size_t i = next++; i < checks.size() && scoreboard.isHeard(); i = next++) {
      runCheck(checks[i], options, cleanup, scoreboard);
    }
  };
  std::vector<std::thread> workers;
  for (unsigned i = 0; i < std::max(1U, std::thread::hardware_concurrency()); ++i) workers.emplace_back(work);
  for (std::thread& worker : workers) worker.join();
  return scoreboard.finish();
}

}  // namespace driver
