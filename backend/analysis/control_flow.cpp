#include "backend/analysis/control_flow.h"

namespace backend {
namespace {

std::vector<double> edgeWeights(const MachineFunction& function) {
  std::vector<double> weights;
  for (const Block* block : function.blocks) {
    const Instruction& terminator = *block->terminator();
    for (const Block* successor : block->successors) {
      double weight = 1;
      if (terminator.isTwoWayBranch()) {
        weight = successor == terminator.branchTarget(true) ? terminator.takenPercent : 100 - terminator.takenPercent;
      }
      bool isDeadEnd = successor->successors.empty() && successor->terminator()->is(op::Unreachable);
      weights.push_back(isDeadEnd ? weight * support::Frequencies::rareWeight : weight);
    }
  }
  return weights;
}

}  // namespace

support::Graph graphOf(const MachineFunction& function) {
  std::vector<support::Edge> edges;
  edges.reserve(2 * function.blocks.size());
  for (const Block* block : function.blocks) {
    for (const Block* successor : block->successors) edges.push_back({block->index, successor->index});
  }
  return {static_cast<uint32_t>(function.blocks.size()), edges};
}

ControlFlow::ControlFlow(const MachineFunction& function)
    : graph(graphOf(function)), cycles(graph), frequencies(graph, cycles, edgeWeights(function)) {}

}  // namespace backend
