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

constexpr size_t maxBlocks = 120;
constexpr size_t maxEdges = 300;
constexpr size_t maxGraphs = 1000;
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

std::optional<size_t> Drawings::add(const Unit& unit, std::string_view function) {
  Successors graph = successorsOf(unit, function);
  if (graph.size() > maxBlocks) return {};
  std::string text =
      "strict digraph { nodesep=0.3; ranksep=0.35; node [shape=box fixedsize=true width=1 height=0.55]\n";
  size_t edges = 0;
  for (size_t from = 0; from < graph.size(); ++from) {
    text += fmt::format("b{}\n", from);
    for (uint32_t to : graph[from]) text += fmt::format("b{} -> b{}\n", from, to);
    edges += graph[from].size();
  }
  text += "}\n";
  if (auto known = numbers_.find(text); known != numbers_.end()) return known->second;
  if (edges > maxEdges || numbers_.size() == maxGraphs) return {};
  allGraphs_ += text;
  return numbers_.emplace(text, numbers_.size()).first->second;
}

std::string Drawings::layOut(Cleanup& cleanup, ScratchFolder& scratch) const {
  Command dot = {{"dot", "-Tplain"}, "graphviz", scratch.write("graphs.dot", allGraphs_)};
  std::string problem;
  try {
    Outcome outcome = runCaptured(cleanup, dot, layoutTimeLimit);
    if (outcome.succeeded()) return outcome.output;
    problem = "'dot' " + outcome.describe();
  } catch (const support::UserError& error) {
    problem = error.what();
  }
  printMessage("note", "the page has no control-flow graphs: " + problem);
  return "";
}

}  // namespace driver
