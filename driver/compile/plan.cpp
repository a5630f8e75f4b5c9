#include "driver/compile/plan.h"

#include <fmt/core.h>

#include <algorithm>

#include "backend/pipeline.h"
#include "driver/compile/stages.h"
#include "driver/compile/unit.h"
#include "driver/options/words.h"
#include "driver/text/text.h"
#include "support/errors.h"

namespace driver {
namespace {

/// The form that the unit is in, or will be in once instructions are selected.
backend::Form formOf(const Unit& unit) {
  return unit.machine && !unit.machine->functions.empty() ? unit.machine->functions.front()->form : backend::Form::Ssa;
}

/// --run-pass. Of a machine pass that runs in several forms, a bare name means the run that suits the code.
std::vector<const Stage*> namedStages(const std::vector<std::string>& labels, const Unit& unit, const StageList& list) {
  std::vector<const Stage*> chosen;
  backend::Form form = formOf(unit);
  bool isMachine = unit.machine != nullptr;
  for (const std::string& label : labels) {
    auto suits = std::ranges::find_if(list.all(), [&](const Stage& stage) {
      return isMachine && stage.name == label && stage.machinePass != nullptr && stage.machinePass->needs == form;
    });
    const Stage* stage = suits != list.all().end() ? &*suits : &list.all()[list.indexOf(label)];
    if (stage->machinePass != nullptr) form = stage->machinePass->leaves;
    isMachine = isMachine || stage->isSelection();
    chosen.push_back(stage);
  }
  return chosen;
}

/// Machine IR that does not say where it stopped goes on with the first pass that takes its form.
size_t firstStage(const PassOptions& options, const Unit& unit, const StageList& list) {
  if (!options.startAfter.empty()) return list.indexOf(options.startAfter) + 1;
  if (!unit.machine) return 0;
  backend::Form earliest = backend::Form::Final;
  for (const auto& function : unit.machine->functions) earliest = std::min(earliest, function->form);
  size_t index = list.selectionIndex() + 1;
  while (index < list.all().size() && list.all()[index].machinePass->needs != earliest) ++index;
  return index;
}

size_t endOfStages(const Options& options, const StageList& list) {
  size_t end = options.goal <= Goal::Ir ? list.selectionIndex() : list.all().size();
  return options.passes.stopAfter.empty() ? end : std::min(end, list.indexOf(options.passes.stopAfter) + 1);
}

std::string resumeLine(const PassOptions& options, bool optimise, const Stage& last) {
  std::string line = fmt::format("// resume: -O{} --start-after={}", optimise ? 2 : 0, last.label);
  for (const std::string& label : options.disabled) line += fmt::format(" --disable-pass={}", label);
  return line + '\n';
}

}  // namespace

PassOptions readResumeLine(std::string_view text, const StageList& stages) {
  std::vector<std::string> words = firstLineWords(text, "resume");
  if (words.empty()) return {};
  PassOptions options = parseOptions(words).passes;
  stages.check(options);
  return options;
}

Plan makePlan(const Options& options, const PassOptions& resumed, const Unit& unit, const StageList& stages) {
  PassOptions passes = options.passes;
  if (!passes.only.empty()) return {namedStages(passes.only, unit, stages), passes.optimise.value_or(true), true, ""};
  if (passes.startAfter.empty()) passes.startAfter = resumed.startAfter;
  append(passes.disabled, resumed.disabled);

  Plan plan;
  plan.optimise = passes.optimise.value_or(resumed.optimise.value_or(false));
  plan.writesText = options.goal <= Goal::Mir || !passes.stopAfter.empty();
  size_t first = firstStage(passes, unit, stages);
  size_t end = endOfStages(options, stages);
  if (end < first) throw support::UserError(fmt::format("'{}' is already past the place to stop", unit.fileName));
  for (const Stage& stage : stages.all().subspan(first, end - first)) {
    bool isDisabled = stage.isOptional() && stage.isNamedIn(passes.disabled);
    if (stage.runsAt(plan.optimise) && !isDisabled) plan.stages.push_back(&stage);
  }
  // IR that no pass has touched needs no such line, and so can still be compiled at either level.
  bool isUntouched = end == 0 || (end <= stages.selectionIndex() && !plan.optimise && first == 0);
  if (plan.writesText && !isUntouched) plan.resumeLine = resumeLine(passes, plan.optimise, stages.all()[end - 1]);
  return plan;
}

}  // namespace driver
