#include "driver/testing/check_run.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>
#include <filesystem>

#include "driver/options/options.h"
#include "driver/session.h"
#include "driver/system/files.h"
#include "driver/system/messages.h"
#include "driver/system/process.h"
#include "driver/testing/checks.h"
#include "driver/text/diff.h"
#include "driver/text/text.h"
#include "driver/toolchain/toolchain.h"

namespace driver {
namespace {

constexpr size_t maxReportLines = 200;
constexpr size_t maxReportColumns = 2000;
constexpr size_t maxSurplusBytes = size_t{1} << 20;

/// Ends a check that has failed.
struct Failure {
  Verdict verdict;
  std::string report;
};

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

std::string shortened(std::string_view report) {
  std::string result;
  for (size_t lines = 0; lines < maxReportLines && !report.empty(); ++lines) {
    std::string_view line = report.substr(0, report.find('\n'));
    result += fmt::format("{}{}\n", line.substr(0, maxReportColumns), line.size() > maxReportColumns ? "..." : "");
    report.remove_prefix(std::min(line.size() + 1, report.size()));
  }
  if (!report.empty()) result += fmt::format("({} more lines)\n", std::ranges::count(report, '\n'));
  return result;
}

/// `subject` has not ended as it should. The verdicts are for a time-out and for a signal.
[[noreturn]] void fail(std::string_view subject, const Outcome& outcome, Verdict timeOut, Verdict crash) {
  Verdict verdict = outcome.signal != 0 ? crash : Verdict::CompileError;
  if (!outcome.stopped.empty()) verdict = outcome.ranOutOfTime ? timeOut : Verdict::Flood;
  throw Failure{verdict, fmt::format("{} {}\n{}", subject, outcome.describe(), outcome.errors)};
}

class CheckRun {
 public:
  CheckRun(const Check& check, const Options& options, Cleanup& cleanup)
      : check_(check), options_(options), cleanup_(cleanup), scratch_(cleanup) {}

  CheckResult run() {
    try {
      if (!check_.problem.empty()) throw Failure{Verdict::BadCase, check_.problem};
      judge(actualResult());
      if (check_.kind == Check::Kind::Graded) timeReference();
    } catch (const Failure& failure) {
      result_.verdict = failure.verdict;
      result_.report = shortened(failure.report);
    } catch (const std::runtime_error& error) {
      result_.verdict = Verdict::BadCase;
      result_.report = shortened(error.what());
    }
    return result_;
  }

 private:
  std::string actualResult() {
    switch (check_.kind) {
      case Check::Kind::Run:
      case Check::Kind::Record: return runProgram(compileProgram(), result_.seconds);
      case Check::Kind::Graded: return runProgram(link(compileWithGraded()), result_.seconds);
      case Check::Kind::Assembly: return compile("-").output;
      case Check::Kind::Diagnostics: return compile("/dev/null").errors;
      case Check::Kind::PassOutput: break;
    }
    Outcome outcome = compile("-");
    return outcome.output + outcome.errors;
  }

  void judge(std::string actual) {
    if (check_.kind == Check::Kind::Record) return writeExpected("RECORDED", actual);
    std::string expected = readFile(check_.expectedFile);
    bool isOfProgram = check_.kind == Check::Kind::Run || check_.kind == Check::Kind::Graded;
    if (isOfProgram) {
      // Millions of short lines would take gigabytes to compare.
      size_t limit = 2 * expected.size() + maxSurplusBytes;
      if (actual.size() > limit) actual.replace(limit, std::string::npos, "\n(the rest is not compared)");
      actual = trimmed(actual);
      expected = trimmed(expected);
    } else if (actual != expected) {
      // A checkout may have turned the golden file's line ends into CRLF.
      if (actual.find('\r') == std::string::npos) std::erase(expected, '\r');
    }
    if (actual == expected) return;
    if (options_.update && !isOfProgram) return writeExpected("UPDATED", actual);
    bool colour = wantsColour(STDOUT_FILENO) && options_.junit.empty();
    throw Failure{Verdict::WrongAnswer,
                  "the result differs\n" + unifiedDiff(expected, actual, check_.expectedFile, "actual", colour)};
  }

  void writeExpected(std::string_view deed, const std::string& text) {
    writeOutput(cleanup_, check_.expectedFile, text);
    result_.report = fmt::format("{} {}\n", deed, check_.expectedFile);
  }

  Outcome runLimited(Command command) {
    command.scratch = scratch_.path();
    if (command.input.empty()) command.input = "/dev/null";
    return runCaptured(cleanup_, command, std::chrono::seconds(options_.timeLimitSeconds));
  }

  /// So that messages name the file in the same way wherever the runner started.
  Outcome runInCaseFolder(Command command) {
    command.folder = std::filesystem::path(check_.source).parent_path();
    return runLimited(std::move(command));
  }

  Outcome runSinter(std::vector<std::string> words) {
    words.insert(words.begin(), ownExecutable());
    append(words, check_.flags);
    return runInCaseFolder({words});
  }

  Outcome compile(const std::string& output) {
    std::string file = std::filesystem::path(check_.source).filename();
    Outcome outcome = runSinter({"-x", check_.language, asOperand(file), "-x", "none", "-o", output});
    bool refusedAsMeant = check_.kind == Check::Kind::Diagnostics && outcome.exitCode == userErrorExitCode;
    if (outcome.succeeded() || refusedAsMeant) return outcome;
    fail("the compiler", outcome, Verdict::CompilerTimeOut, Verdict::CompilerCrash);
  }

  std::string compileProgram() {
    std::string executable = scratch_.newPath("program");
    compile(executable);
    return executable;
  }

  /// Runs where the runner started, so that the command's own paths hold. Returns the path of the assembly.
  std::string compileWithGraded() {
    std::string assembly = scratch_.newPath("output.s");
    Command command = {options_.gradedCompiler};
    for (std::string& word : command.words) {
      boost::replace_all(word, "{output}", assembly);
      boost::replace_all(word, "{source}", asOperand(check_.source));
    }
    Outcome outcome = runLimited(command);
    if (!outcome.succeeded()) fail("the compiler", outcome, Verdict::CompilerTimeOut, Verdict::CompilerCrash);
    if (!isRegularFile(assembly)) {
      throw Failure{Verdict::CompileError, "the compiler wrote no file at {output}\n" + outcome.errors};
    }
    return assembly;
  }

  /// A SysY program gets the runtime and the stack that sinter's own would, and the C library only if it needs that.
  std::string link(std::string assembly) {
    bool isSysY = check_.language == nameOf(Language::SysY) || languageOfPath(check_.source) == Language::SysY;
    if (isSysY) {
      std::string name = std::filesystem::path(assembly).filename();
      assembly = scratch_.write("marked.s", fmt::format(".ident \"{}\"\n.include \"{}\"\n", sysyMark, name));
    }
    std::string executable = scratch_.newPath("program");
    std::vector<std::string> words = {assembly, "-I", scratch_.path(), "-no-pie", "-o", executable};
    if (isSysY && runSinter(words).succeeded()) return executable;
    words.emplace_back("-lm");
    Outcome outcome = runSinter(words);
    if (outcome.succeeded()) return executable;
    throw Failure{Verdict::BadAssembly, "the assembler or the linker refuses it\n" + outcome.errors};
  }

  /// Returns its result in the format of a .out file.
  std::string runProgram(const std::string& executable, std::optional<double>& seconds) {
    Command command = commandToRun(*check_.platform, executable);
    if (std::string input = withSuffix(check_.source, ".in"); fileExists(input)) command.input = input;
    Outcome outcome = runInCaseFolder(command);
    if (outcome.signal != 0 || !outcome.stopped.empty()) fail("the program", outcome, Verdict::TimeOut, Verdict::Crash);
    seconds = outcome.seconds;
    bool lacksNewline = !outcome.output.empty() && !outcome.output.ends_with('\n');
    return fmt::format("{}{}{}\n", outcome.output, lacksNewline ? "\n" : "", outcome.exitCode);
  }

  void timeReference() {
    try {
      runProgram(compileProgram(), result_.referenceSeconds);
    } catch (const Failure&) {
      // A case that sinter cannot run still counts for the compiler being graded.
    }
  }

  const Check& check_;
  const Options& options_;
  Cleanup& cleanup_;
  ScratchFolder scratch_;
  CheckResult result_;
};

}  // namespace

std::string_view nameOf(Verdict verdict) {
  constexpr auto names =
      std::to_array<std::string_view>({"passed", "not run", "compile error", "compiler crash", "compiler time-out",
                                       "bad assembly", "crash", "time-out", "too much output", "wrong answer"});
  static_assert(names.size() == static_cast<size_t>(Verdict::WrongAnswer) + 1);
  return names[static_cast<size_t>(verdict)];
}

CheckResult runCheck(const Check& check, const Options& options, Cleanup& cleanup) {
  return CheckRun(check, options, cleanup).run();
}

}  // namespace driver
