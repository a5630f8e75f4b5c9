#include "driver/testing/runner.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>
#include <thread>

#include "driver/options/options.h"
#include "driver/outputs.h"
#include "driver/session.h"
#include "driver/system/files.h"
#include "driver/system/messages.h"
#include "driver/system/process.h"
#include "driver/testing/checks.h"
#include "driver/testing/junit.h"
#include "driver/text/text.h"
#include "support/errors.h"

namespace driver {
namespace {

/// Where progress cannot be redrawn in place, it is printed once for this many checks.
constexpr size_t checksPerProgressLine = 100;

std::string describe(const Check& check, const CheckResult& result) {
  bool isGraded = check.kind == Check::Kind::Graded;
  if (result.verdict != Verdict::Passed) {
    return fmt::format("FAIL {}: {}{}", check.name, isGraded ? fmt::format("{}: ", nameOf(result.verdict)) : "",
                       result.report);
  }
  if (!isGraded) return result.report;
  std::string reference = result.referenceSeconds ? fmt::format("{:.3f} s", *result.referenceSeconds) : "fails";
  return fmt::format("PASS {}: {:.3f} s; sinter -O2 {}\n", check.name, result.seconds.value_or(0), reference);
}

/// Keeps results and prints them as they arrive, from any thread.
class Scoreboard {
 public:
  void expect(size_t checks) { total_ += checks; }

  void record(const Check& check, const CheckResult& result) {
    std::lock_guard held(mutex_);
    // A recording is no test of its own: the checks that it makes possible are.
    if (check.kind != Check::Kind::Record || result.verdict != Verdict::Passed) {
      results_.push_back({check.source, check.name, result});
    }
    ++done_;
    std::string text = std::string(eraseProgress()) + describe(check, result);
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

  /// In an order that does not depend on which thread was quicker.
  const std::vector<NamedResult>& sortedResults() {
    std::ranges::sort(results_, {}, &NamedResult::name);
    return results_;
  }

  int finish(bool showsVerdicts) const {
    std::map<Verdict, size_t> counts;
    for (const NamedResult& named : results_) ++counts[named.result.verdict];
    size_t passed = counts[Verdict::Passed];
    std::string text(eraseProgress());
    for (auto [verdict, count] : counts) {
      if (showsVerdicts && verdict != Verdict::Passed) text += fmt::format("{}: {}\n", nameOf(verdict), count);
    }
    printOutput(fmt::format("{}{} passed, {} failed\n", text, passed, results_.size() - passed));
    return passed > 0 && passed == results_.size() && done_ == total_ ? 0 : userErrorExitCode;
  }

 private:
  std::string_view eraseProgress() const { return redraws_ ? "\r\x1b[K" : ""; }

  std::mutex mutex_;
  bool redraws_ = isatty(STDOUT_FILENO) != 0;
  std::vector<NamedResult> results_;
  size_t total_ = 0;
  size_t done_ = 0;
  std::atomic<bool> isHeard_ = true;
};

void runAll(const std::vector<Check>& checks, const Options& options, Cleanup& cleanup, Scoreboard& scoreboard) {
  scoreboard.expect(checks.size());
  std::atomic<size_t> next = 0;
  auto work = [&] {
    for (size_t i = next++; i < checks.size() && scoreboard.isHeard(); i = next++) {
      scoreboard.record(checks[i], runCheck(checks[i], options, cleanup));
    }
  };
  size_t jobs = options.jobs != 0 ? options.jobs : std::max(1U, std::thread::hardware_concurrency());
  std::vector<std::jthread> workers;
  while (workers.size() < std::min(jobs, checks.size())) workers.emplace_back(work);
}

void requireSafeReport(const std::string& report, const std::vector<Check>& checks) {
  requireNotSource(report);
  for (const Check& check : checks) {
    for (const std::string& input : {check.source, check.expectedFile, withSuffix(check.source, ".in")}) {
      requireDistinct(report, input);
    }
  }
}

}  // namespace

int runTests(const Options& options, Cleanup& cleanup) {
  forbidCoreFiles();
  cleanup.adoptOrphans();
  Scoreboard scoreboard;
  if (options.record) runAll(findUnrecorded(options), options, cleanup, scoreboard);

  std::vector<Check> checks = findChecks(options);
  if (!options.junit.empty()) requireSafeReport(options.junit, checks);
  if (checks.empty()) {
    printMessage("error", "found no test case: a source needs a .out, .err, .expected or .TARGET.s file beside it");
  }
  runAll(checks, options, cleanup, scoreboard);
  if (!options.junit.empty()) writeOutput(cleanup, options.junit, junitReport(scoreboard.sortedResults()));
  return scoreboard.finish(!options.gradedCompiler.empty());
}

}  // namespace driver
