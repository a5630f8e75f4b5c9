#include "driver/explain/explainer.h"

#include <fmt/core.h>

#include <boost/algorithm/string/replace.hpp>
#include <nlohmann/json.hpp>

#include "backend/emit/code.h"
#include "backend/mir/target.h"
#include "backend/pipeline.h"
#include "driver/compile/stages.h"
#include "driver/compile/unit.h"
#include "driver/explain/page_parts.h"
#include "driver/explain/range_chart.h"
#include "driver/system/files.h"
#include "driver/text/text.h"
#include "midend/ir/module.h"

namespace driver {
namespace {

/// Once the page holds this much, the optional passes are left out of it.
constexpr size_t maxBytesKept = size_t{48} << 20;

bool allocatesRegisters(const Stage& stage) {
  const backend::Pass* pass = stage.machinePass;
  return pass != nullptr && pass->needs == backend::Form::Tied && pass->leaves == backend::Form::Physical;
}

nlohmann::json describe(const std::vector<RangeChart::Range>& ranges) {
  nlohmann::json described = nlohmann::json::array();
  for (const RangeChart::Range& range : ranges) {
    described.push_back({{"name", range.name}, {"runs", range.runs}, {"mentions", range.mentions}});
  }
  return described;
}

size_t fileOf(const Unit& unit, const std::string& function) {
  const ir::Function* ssa = unit.ssaFunction(function);
  return ssa != nullptr ? ssa->location.file : 0;
}

/// By number: the main file, and the headers that define a function.
nlohmann::json filesOf(const Unit& unit, std::string_view source) {
  nlohmann::json files = {{"0", {{"name", unit.fileName}, {"text", source}}}};
  const std::vector<std::string>& names = unit.declarations().files;
  for (const std::string& function : unit.functionNames()) {
    size_t file = fileOf(unit, function);
    if (source.empty() || files.contains(std::to_string(file)) || !isRegularFile(names[file])) continue;
    files[std::to_string(file)] = {{"name", names[file]}, {"text", readFile(names[file])}};
  }
  return files;
}

}  // namespace

/// The steps of one function.
struct Explainer::History {
  std::string name;
  size_t source = 0;
  size_t file = 0;  ///< Among that source's files.
  std::vector<Json> steps = {};
  std::string latestText = {};
  bool isShortened = false;
  bool reachesAssembly = false;
};

Explainer::Explainer(const support::Statistics& statistics) : statistics_(statistics) {}
Explainer::~Explainer() = default;

void Explainer::beginUnit(const Unit& unit, bool optimise, std::string_view source, std::string_view syntaxTree) {
  historyByName_.clear();
  std::string flags = fmt::format("{} -O{}", unit.target->name, optimise ? 2 : 0);
  sources_.push_back({{"name", unit.fileName}, {"flags", flags}, {"files", filesOf(unit, source)}});
  addSyntaxTrees(unit, syntaxTree);
  for (const std::string& function : unit.functionNames()) {
    addCode(unit, function, "IR", "the code before any pass has run", Json::object());
    historyOf(function).file = fileOf(unit, function);
  }
}

/// A function's tree starts at the left margin with `function NAME`, and its other lines are indented.
void Explainer::addSyntaxTrees(const Unit& unit, std::string_view syntaxTree) {
  std::vector<std::string> lines = splitLines(syntaxTree);
  for (size_t next = 0; next < lines.size();) {
    std::vector<std::string> heading = split(lines[next], ' ');
    size_t first = next;
    std::string text = lines[next++] + '\n';
    while (next < lines.size() && lines[next].starts_with(' ')) text += lines[next++] + '\n';
    if (heading[0] != "function" || next == first + 1 || unit.ssaFunction(heading[1]) == nullptr) continue;
    addStep(heading[1], "tree", "syntax tree", "the parsed source, with the type of each expression", text,
            Json::object());
  }
}

void Explainer::before(const Step& step) {
  countsBefore_ = statistics_.counts();
  if (!allocatesRegisters(step.stage)) return;
  const backend::MachineFunction& function = *step.unit.machineFunction(step.function);
  chart_ = std::make_unique<RangeChart>(function);
}

void Explainer::after(const Step& step, bool changed) {
  if (!changed) return;
  if (chart_) {
    std::string function(step.function);
    Json chart = Json::object();
    if (!chart_->isTooLarge()) chart["ranges"] = describe(chart_->finish());
    addStep(function, "ranges", "live ranges", "where each virtual register is live, and the place that it gets",
            historyOf(function).latestText, std::move(chart));
    chart_.reset();
  }
  for (const std::string& function : step.functionNames()) {
    if (bytesKept_ > maxBytesKept && step.stage.isOptional()) {
      historyOf(function).isShortened = true;
    } else {
      addCode(step.unit, function, step.stage.label, step.stage.purpose, statisticsOfStep());
    }
  }
}

void Explainer::endUnit(const Unit& unit) {
  for (const auto& function : unit.machine->functions) {
    Json more = Json::object();
    if (auto graph = drawings_.add(unit, function->name(), true)) more["graph"] = *graph;
    addStep(function->name(), "assembly", "assembly", "the text that goes to the assembler",
            backend::listFunction(*function), more);
    historyOf(function->name()).reachesAssembly = true;
  }
}

Explainer::History& Explainer::historyOf(const std::string& function) {
  auto [entry, isNew] = historyByName_.emplace(function, histories_.size());
  if (isNew) histories_.push_back({function, sources_.size() - 1});
  return histories_[entry->second];
}

void Explainer::addStep(const std::string& function, std::string_view kind, std::string_view label,
                        std::string_view purpose, std::string_view text, Json step) {
  step.update({{"kind", kind}, {"label", label}, {"purpose", purpose}, {"text", text}});
  bytesKept_ += text.size();
  historyOf(function).steps.push_back(std::move(step));
}

void Explainer::addCode(const Unit& unit, const std::string& function, std::string_view label, std::string_view purpose,
                        Json statistics) {
  std::string text = unit.printFunction(function);
  if (text == historyOf(function).latestText) return;
  Json more = {{"statistics", std::move(statistics)}};
  if (auto graph = drawings_.add(unit, function, historyOf(function).latestText.empty())) more["graph"] = *graph;
  addStep(function, unit.machine ? "machine" : "ssa", label, purpose, text, std::move(more));
  historyOf(function).latestText = std::move(text);
}

Explainer::Json Explainer::statisticsOfStep() const {
  Json grown = Json::object();
  for (auto [name, count] : statistics_.counts()) {
    auto before = countsBefore_.find(name);
    uint64_t growth = count - (before == countsBefore_.end() ? 0 : before->second);
    if (growth > 0) grown[name] = growth;
  }
  return grown;
}

std::string Explainer::page(Cleanup& cleanup, ScratchFolder& scratch) const {
  Json functions = Json::array();
  for (const History& history : histories_) {
    functions.push_back({{"name", history.name},
                         {"source", history.source},
                         {"file", history.file},
                         {"isShortened", history.isShortened},
                         {"reachesAssembly", history.reachesAssembly},
                         {"steps", history.steps}});
  }
  Json all = {
      {"sources", sources_}, {"functions", std::move(functions)}, {"layouts", drawings_.layOut(cleanup, scratch)}};
  std::string data = all.dump(-1, ' ', false, Json::error_handler_t::replace);
  boost::replace_all(data, "<", "\\u003c");  // Or the user's text could end the script element.
  return fmt::format(fmt::runtime(pageMarkup), fmt::arg("style", pageStyle), fmt::arg("data", data),
                     fmt::arg("script", pageScript));
}

}  // namespace driver
