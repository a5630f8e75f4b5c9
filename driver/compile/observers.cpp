#include "driver/compile/observers.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "driver/compile/stages.h"
#include "driver/compile/unit.h"
#include "driver/system/files.h"
#include "driver/system/messages.h"
#include "driver/text/diff.h"

namespace driver {

std::vector<std::string> Step::functionNames() const {
  return function.empty() ? unit.functionNames() : std::vector{std::string(function)};
}

std::string ChangePrinter::textOf(const Step& step) const {
  if (step.function.empty()) return function_.empty() ? step.unit.print() : step.unit.printFunction(function_);
  return function_.empty() || function_ == step.function ? step.unit.printFunction(step.function) : "";
}

void ChangePrinter::before(const Step& step) {
  before_ = textOf(step);
  if (!before_.empty()) sawFunction_ = true;
}

void ChangePrinter::after(const Step& step, bool /*changed*/) {
  std::string after = textOf(step);
  if (after == before_) return;
  std::string_view subject = step.function;
  if (subject.empty()) subject = function_.empty() ? step.unit.fileName : function_;
  printError(unifiedDiff(before_, after, fmt::format("{} before {}", subject, step.stage.label),
                         fmt::format("{} after {}", subject, step.stage.label), wantsColour(STDERR_FILENO)));
}

void ChangePrinter::finish() const {
  if (!sawFunction_ && !function_.empty()) {
    printMessage("warning", fmt::format("--print-changed: no function is named '{}'", function_));
  }
}

void PassTimer::after(const Step& step, bool /*changed*/) {
  stop(step.stage.label);
}

void PassTimer::stop(std::string_view name) {
  auto elapsed = std::chrono::steady_clock::now() - started_;
  auto row = std::ranges::find(rows_, name, &Row::name);
  if (row == rows_.end()) {
    rows_.push_back({std::string(name), elapsed});
  } else {
    row->time += elapsed;
  }
}

std::string PassTimer::report() const {
  double total = 0;
  for (const Row& row : rows_) total += row.time.count();
  std::string text;
  for (const Row& row : rows_) {
    text += fmt::format("{:10.3f} ms {:5.1f}%  {}\n", row.time.count(), 100 * row.time.count() / total, row.name);
  }
  return text + fmt::format("{:10.3f} ms 100.0%  total\n", total);
}

}  // namespace driver
