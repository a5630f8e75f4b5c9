#include "backend/passes/leaving_ssa/phi_elimination/linear_order.h"

#include <algorithm>

#include "backend/analysis/control_flow.h"

namespace backend {
namespace {

/// A smaller function keeps the order of its source, which reads better.
constexpr size_t minBlocks = 256;

/// By block: the most blocks on a path from it to the end that follows no back edge.
std::vector<uint32_t> longestPaths(const support::Graph& graph, const std::vector<support::Node>& reversePostorder) {
  std::vector<uint32_t> lengths(graph.size());
  for (auto node = reversePostorder.rbegin(); node != reversePostorder.rend(); ++node) {
    for (support::Node successor : graph.successors(*node)) {
      lengths[*node] = std::max(lengths[*node], lengths[successor]);
    }
    ++lengths[*node];
  }
  return lengths;
}

}  // namespace

void putSideExitsLast(MachineFunction& function) {
  if (function.blocks.size() < minBlocks) return;
  support::Graph graph = graphOf(function);
  support::CycleForest cycles(graph);
  std::vector<uint32_t> lengths = longestPaths(graph, cycles.reversePostorder());

  // Reverse postorder puts a block's first successor first.
  std::vector<support::Edge> edges;
  for (const Block* block : function.blocks) {
    size_t first = edges.size();
    for (const Block* successor : block->successors) edges.push_back({block->index, successor->index});
    std::ranges::stable_sort(std::span(edges).subspan(first), std::greater(), [&](support::Edge edge) {
      return std::pair(std::min(cycles.depth(edge.to), cycles.depth(edge.from)), lengths[edge.to]);
    });
  }
  std::vector<Block*> order;
  for (support::Node node : support::DepthFirstSearch(support::Graph(graph.size(), edges)).reversePostorder) {
    order.push_back(function.blocks[node]);
  }
  function.blocks = std::move(order);
  function.updateCfg();
}

}  // namespace backend
