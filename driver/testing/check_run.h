#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace driver {
class Cleanup;
struct Check;
struct Options;

/// How a check went, in the order in which things can go wrong.
enum class Verdict : uint8_t {
  Passed,
  BadCase,
  CompileError,
  CompilerCrash,
  CompilerTimeOut,
  BadAssembly,
  Crash,
  TimeOut,
  Flood,
  WrongAnswer,
};

std::string_view nameOf(Verdict verdict);

struct CheckResult {
  Verdict verdict = Verdict::Passed;
  std::string report = {};                      ///< Why it failed, or which file was written.
  std::optional<double> seconds = {};           ///< The program's processor time, if it ran to its end.
  std::optional<double> referenceSeconds = {};  ///< When grading: the same for sinter's own -O2.
};

/// Carries out one check. It may run beside others, on any thread.
CheckResult runCheck(const Check& check, const Options& options, Cleanup& cleanup);

}  // namespace driver
