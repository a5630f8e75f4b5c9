#include "driver/explain/drawings.h"

#include <fmt/core.h>

#include "backend/mir/function.h"
#include "driver/compile/unit.h"
#include "driver/system/files.h"
#include "driver/system/messages.h"
#include "driver/system/process.h"
#include "midend/ir/function.h"
#include "support/errors.h"

namespace driver {
namespace {

/// A graph with more edges gets a quicker and rougher layout, and counts against the page's budget.
constexpr size_t maxCarefulEdges = 200;
constexpr size_t maxEdges = 4000;
constexpr size_t largeEdgeBudget = 30'000;
constexpr size_t maxGraphs = 3000;
constexpr std::chrono::seconds layoutTimeLimit(60);

/// By block: where it may go.
using Successors = std::vector<std::vector<uint32_t>>;

Successors successorsOf(const Unit& unit, std::string_view name) {
  Successors graph;
  if (const backend::MachineFunction* machine = unit.machineFunction(name)) {
    for (const backend::Block* block : machine->blocks) {
      graph.emplace_back();
      for (const backend::Block* successor : block->successors) graph.back().push_back(successor->index);
    }
    return graph;
  }
  for (const ir::Block* block : unit.ssaFunction(name)->blocks()) {
    graph.emplace_back();
    for (const ir::Block* successor : block->successors()) graph.back().push_back(successor->id);
  }
  return graph;
}

}  // namespace

std::optional<size_t> Drawings::add(const Unit& unit, std::string_view function, bool isEssential) {
  Successors graph = successorsOf(unit, function);
  std::string text =
      "strict digraph { nodesep=0.3; ranksep=0.35; node [shape=box fixedsize=true width=1 height=0.55]\n";
  size_t edges = 0;
  for (size_t from = 0; from < graph.size(); ++from) {
    text += fmt::format("b{}\n", from);
    for (uint32_t to : graph[from]) text += fmt::format("b{} -> b{}\n", from, to);
    edges += graph[from].size();
  }
  bool isLarge = edges > maxCarefulEdges;
  text += isLarge ? "nslimit=0.2; nslimit1=2; mclimit=0.05; splines=line }\n" : "}\n";
  if (auto known = numbers_.find(text); known != numbers_.end()) return known->second;
  bool isOverBudget = numbers_.size() >= maxGraphs || (isLarge && largeEdges_ > largeEdgeBudget);
  if (edges > maxEdges || (isOverBudget && !isEssential)) return {};
  if (isLarge) largeEdges_ += edges;
  allGraphs_ += text;
  return numbers_.emplace(text, numbers_.size()).first->second;
}

std::string Drawings::layOut(Cleanup& cleanup, ScratchFolder& scratch) const {
  Command dot = {{"dot", "-Tplain"}, "graphviz", scratch.write("graphs.dot", allGraphs_)};
  try {
    Outcome outcome = runCaptured(cleanup, dot, layoutTimeLimit);
    if (!outcome.succeeded()) {
      printMessage("note", "the page lacks some control-flow graphs: 'dot' " + outcome.describe());
    }
    return outcome.output;
  } catch (const support::UserError& error) {
    printMessage("note", fmt::format("the page has no control-flow graphs: {}", error.what()));
    return "";
  }
}

}  // namespace driver
