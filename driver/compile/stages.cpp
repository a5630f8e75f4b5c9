#include "driver/compile/stages.h"

#include <fmt/core.h>

#include <algorithm>

#include "backend/pipeline.h"
#include "driver/options/options.h"
#include "midend/pipeline.h"
#include "support/errors.h"

namespace driver {

bool Stage::isOptional() const {
  return (ssaPass != nullptr && !ssaPass->isMandatory) || (machinePass != nullptr && machinePass->isOptional());
}

bool Stage::runsAt(bool optimise) const {
  if (machinePass != nullptr) return machinePass->runsAt(optimise);
  return optimise || !isOptional();
}

bool Stage::isNamedIn(const std::vector<std::string>& names) const {
  return std::ranges::any_of(names, [&](const std::string& given) { return given == name || given == label; });
}

StageList::StageList() {
  for (const midend::Pass& pass : midend::pipeline()) add({pass.name, "", pass.purpose, &pass, nullptr});
  selectionIndex_ = stages_.size();
  add({"isel", "", "chooses machine instructions for the IR", nullptr, nullptr});
  for (const backend::Pass& pass : backend::pipeline()) add({pass.name, "", pass.purpose, nullptr, &pass});
}

void StageList::add(Stage stage) {
  auto run = std::ranges::count(stages_, stage.name, &Stage::name) + 1;
  stage.label = run == 1 ? std::string(stage.name) : fmt::format("{}:{}", stage.name, run);
  stages_.push_back(std::move(stage));
}

size_t StageList::indexOf(std::string_view label) const {
  auto found = std::ranges::find(stages_, label, &Stage::label);
  if (found != stages_.end()) return found - stages_.begin();
  size_t colon = std::min(label.find(':'), label.size());
  std::string_view run = label.substr(std::min(colon + 1, label.size()));
  bool isLaterRun = run > "1" && run.find_first_not_of("0123456789") == std::string_view::npos;
  for (size_t index = selectionIndex_; isLaterRun && index-- > 0;) {
    if (stages_[index].name == label.substr(0, colon)) return index;
  }
  throw support::UserError(fmt::format("unknown pass '{}'; try --list-passes", label));
}

void StageList::check(const PassOptions& options) const {
  if (!options.startAfter.empty()) indexOf(options.startAfter);
  if (!options.stopAfter.empty()) indexOf(options.stopAfter);
  for (const std::string& label : options.only) indexOf(label);
  for (const std::string& label : options.disabled) {
    if (!stages_[indexOf(label)].isOptional()) {
      throw support::UserError(fmt::format("the pass '{}' is mandatory, and cannot be disabled", label));
    }
  }
}

std::string StageList::describe(const PassOptions& options) const {
  std::string text;
  for (const Stage& stage : stages_) {
    if (options.optimise && !stage.runsAt(*options.optimise)) continue;
    text += fmt::format("{:20} {}{}\n", stage.label, stage.purpose, stage.isOptional() ? "" : " (mandatory)");
  }
  return text;
}

}  // namespace driver
