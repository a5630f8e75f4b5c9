#include "support/graph/cycles.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <random>

namespace support {
namespace {

/// By the definition: the header's descendants that lead back to it through its descendants. Empty if none does.
std::vector<Node> nodesOfCycleAt(const Graph& graph, const DepthFirstSearch& search, Node header) {
  std::vector<Node> nodes;
  for (std::vector<Node> pending{header}; !pending.empty();) {
    Node node = pending.back();
    pending.pop_back();
    for (Node from : graph.predecessors(node)) {
      if (!search.reaches(from) || !search.isAncestor(header, from) || std::ranges::count(nodes, from) > 0) continue;
      nodes.push_back(from);
      pending.push_back(from);
    }
  }
  std::ranges::sort(nodes);
  return nodes;
}

bool hasSideEntry(const Graph& graph, const DepthFirstSearch& search, const Cycle& cycle) {
  auto isOutside = [&](Node from) { return search.reaches(from) && std::ranges::count(cycle.nodes, from) == 0; };
  return std::ranges::any_of(cycle.nodes, [&](Node node) {
    return node != cycle.header && std::ranges::any_of(graph.predecessors(node), isOutside);
  });
}

TEST_CASE("the cycles of random graphs are those of the definition") {
  constexpr Node size = 12;
  std::mt19937 random(1);  // NOLINT(cert-msc32-c, cert-msc51-cpp)
  for (int round = 0; round < 500; ++round) {
    std::vector<Edge> edges(20);
    for (Edge& edge : edges) edge = {static_cast<Node>(random() % size), static_cast<Node>(1 + random() % (size - 1))};
    Graph graph(size, edges);
    DepthFirstSearch search(graph);
    CycleForest forest(graph);
    for (Node node : search.preorder) {
      std::vector<Node> found;
      if (forest.isHeader(node)) {
        const Cycle& cycle = forest[forest.innermost(node)];
        found = cycle.nodes;
        CHECK(cycle.isReducible == !hasSideEntry(graph, search, cycle));
      }
      std::ranges::sort(found);
      CHECK(found == nodesOfCycleAt(graph, search, node));
    }
  }
}

TEST_CASE("a deep nest keeps its inner levels, inside one irreducible cycle") {
  constexpr Node depth = 100;
  std::vector<Edge> edges;
  for (Node node = 0; node < 2 * depth; ++node) edges.push_back({node, node + 1});
  for (Node level = 1; level <= depth; ++level) edges.push_back({2 * depth + 1 - level, level});
  CycleForest forest(Graph(2 * depth + 1, edges));
  REQUIRE(forest.cycles().size() == CycleForest::maxLevels + 1);
  CHECK(forest.cycles().front().header == depth);
  CHECK(forest.cycles().front().isReducible);
  CHECK(forest.cycles().back().nodes.size() == 2 * depth);
  CHECK(!forest.cycles().back().isReducible);
}

}  // namespace
}  // namespace support
