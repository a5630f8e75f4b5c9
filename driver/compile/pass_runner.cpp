#include "driver/compile/pass_runner.h"

#include <fmt/core.h>

#include <algorithm>

#include "backend/mir/target.h"
#include "backend/mir/verify/verify.h"
#include "backend/pipeline.h"
#include "driver/compile/observers.h"
#include "driver/compile/stages.h"
#include "driver/compile/unit.h"
#include "driver/session.h"
#include "midend/ir/module.h"
#include "midend/ir/verify.h"
#include "midend/pipeline.h"
#include "support/diagnostics.h"
#include "support/errors.h"

namespace driver {
namespace {

/// A copy, because a pass may add functions to the module.
std::vector<ir::Function*> definedFunctions(const ir::Module& module) {
  std::vector<ir::Function*> functions = module.functions();
  std::erase_if(functions, [](const ir::Function* function) { return !function->isDefined(); });
  return functions;
}

/// Where the definition of a function starts in the text form of machine IR; failing that, the start of the text.
size_t offsetOfFunction(std::string_view text, std::string_view name) {
  std::string mention = fmt::format("@{}", name);
  for (size_t at = text.find(mention); at != std::string_view::npos; at = text.find(mention, at + 1)) {
    size_t lineStart = text.rfind('\n', at) + 1;
    bool isWholeName = text.find_first_of(" (", at) == at + mention.size();
    if (isWholeName && text.substr(lineStart).starts_with("machine")) return lineStart;
  }
  return 0;
}

}  // namespace

PassRunner::PassRunner(Unit& unit, Settings settings, Session& session, support::Statistics& statistics,
                       support::Diagnostics& diagnostics)
    : unit_(unit),
      settings_(std::move(settings)),
      session_(session),
      diagnostics_(diagnostics),
      ssaContext_{unit.target->facts, statistics, settings_.remarks},
      machineContext_{statistics, settings_.optimise, settings_.verifyEach, settings_.registerLimit} {}

void PassRunner::run(std::span<const Stage* const> stages) {
  while (!stages.empty()) {
    const Stage& first = *stages.front();
    if ((first.machinePass != nullptr) != (unit_.machine != nullptr)) {
      std::string_view problem = unit_.machine ? "SSA IR, but this is machine IR" : "machine IR, but this is SSA IR";
      refuse("", fmt::format("the pass '{}' needs {}", first.label, problem));
    }
    size_t count = 1;
    if (first.ssaPass != nullptr) {
      runSsaStage(first);
    } else if (first.isSelection()) {
      selectInstructions(first);
    } else {
      while (count < stages.size() && stages[count]->machinePass != nullptr) ++count;
      for (const auto& function : unit_.machine->functions) {
        for (const Stage* stage : stages.first(count)) runMachineStage(*stage, *function);
      }
    }
    stages = stages.subspan(count);
  }
  session_.pass.clear();
  session_.function.clear();
}

void PassRunner::runSsaStage(const Stage& stage) {
  const midend::Pass& pass = *stage.ssaPass;
  if (pass.onModule != nullptr) {
    Step step = {stage, unit_, ""};
    if (!begin(step)) return;
    end(step, midend::runOnModule(pass, *unit_.ssa, ssaContext_));
    if (!settings_.verifyEach) return;
    for (const ir::Function* function : definedFunctions(*unit_.ssa)) {
      session_.function = function->name;
      ir::verify(*function);
    }
    return;
  }
  for (ir::Function* function : definedFunctions(*unit_.ssa)) {
    Step step = {stage, unit_, function->name};
    if (!begin(step)) continue;
    end(step, midend::runOnFunction(pass, *function, ssaContext_));
    if (settings_.verifyEach) ir::verify(*function);
  }
}

void PassRunner::selectInstructions(const Stage& stage) {
  unit_.ssa->target = unit_.target->name;
  unit_.ssa->march = unit_.target->march;
  backend::prepareModule(*unit_.ssa);
  unit_.machine = std::make_unique<backend::MachineModule>(*unit_.target, std::move(unit_.ssa));
  for (const ir::Function* source : definedFunctions(unit_.declarations())) {
    Step step = {stage, unit_, source->name};
    begin(step);
    backend::MachineFunction& function = backend::selectFunction(*unit_.machine, *source, machineContext_);
    end(step, true);
    if (settings_.verifyEach) backend::verify(function);
  }
}

void PassRunner::runMachineStage(const Stage& stage, backend::MachineFunction& function) {
  const backend::Pass& pass = *stage.machinePass;
  if (function.form != pass.needs) {
    refuse(function.name(), fmt::format("the pass '{}' needs the form '{}', but '{}' is in the form '{}'", stage.label,
                                        nameOf(pass.needs), function.name(), nameOf(function.form)));
  }
  Step step = {stage, unit_, function.name()};
  if (!begin(step)) return;
  bool changed = backend::runOnFunction(pass, function, machineContext_);
  end(step, changed);
  if (changed) function.compact();  // Only now, since an observer may hold pointers to instructions during a step.
  if (settings_.verifyEach) backend::verify(function);
}

bool PassRunner::begin(const Step& step) {
  auto forbids = [&](PassObserver* observer) { return !observer->allows(step); };
  if (step.stage.isOptional() && std::ranges::any_of(settings_.observers, forbids)) return false;
  session_.pass = step.stage.label;
  session_.function = step.function;
  for (PassObserver* observer : settings_.observers) observer->before(step);
  return true;
}

/// In reverse order, so that the last observer sees the pass alone.
void PassRunner::end(const Step& step, bool changed) {
  for (size_t i = settings_.observers.size(); i-- > 0;) settings_.observers[i]->after(step, changed);
}

void PassRunner::refuse(std::string_view function, std::string_view message) {
  size_t offset = function.empty() ? 0 : offsetOfFunction(unit_.text, function);
  diagnostics_.report(support::Severity::Error, support::placeAt(unit_.fileName, unit_.text, offset), message);
  throw support::ReportedError();
}

}  // namespace driver
