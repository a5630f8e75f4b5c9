#include "support/graph/graph.h"

#include <algorithm>
#include <numeric>

namespace support {

void Graph::Adjacency::build(uint32_t nodeCount, std::span<const Edge> edges, Node Edge::*key, Node Edge::*value) {
  start.assign(nodeCount + 1, 0);
  nodes.resize(edges.size());
  for (const Edge& edge : edges) ++start[edge.*key];
  std::partial_sum(start.begin(), start.end(), start.begin());
  for (size_t i = edges.size(); i-- > 0;) nodes[--start[edges[i].*key]] = edges[i].*value;
}

Graph::Graph(uint32_t nodeCount, std::span<const Edge> edges) {
  forward_.build(nodeCount, edges, &Edge::from, &Edge::to);
  backward_.build(nodeCount, edges, &Edge::to, &Edge::from);
}

DepthFirstSearch::DepthFirstSearch(const Graph& graph, Node root)
    : parent(graph.size(), noNode), preNumber(graph.size(), noNode), subtreeEnd(graph.size(), 0) {
  struct Visit {
    Node node;
    size_t successorsLeft;
  };
  std::vector<Visit> stack;
  preorder.reserve(graph.size());
  reversePostorder.reserve(graph.size());
  auto enter = [&](Node node) {
    preNumber[node] = static_cast<uint32_t>(preorder.size());
    preorder.push_back(node);
    stack.push_back({node, graph.successors(node).size()});
  };
  enter(root);
  while (!stack.empty()) {
    Visit& visit = stack.back();
    if (visit.successorsLeft == 0) {
      subtreeEnd[visit.node] = static_cast<uint32_t>(preorder.size());
      reversePostorder.push_back(visit.node);
      stack.pop_back();
      continue;
    }
    Node next = graph.successors(visit.node)[--visit.successorsLeft];
    if (reaches(next)) continue;
    parent[next] = visit.node;
    enter(next);
  }
  std::ranges::reverse(reversePostorder);
}

std::vector<std::vector<Node>> stronglyConnectedComponents(const Graph& graph) {
  // Kosaraju's method. An extra root that leads everywhere makes one search cover the whole graph.
  Node root = graph.size();
  std::vector<Edge> edges;
  for (Node node = 0; node < root; ++node) {
    edges.push_back({root, node});
    for (Node successor : graph.successors(node)) edges.push_back({successor, node});
  }
  DepthFirstSearch search(Graph(root + 1, edges), root);

  std::vector<std::vector<Node>> components;
  std::vector<bool> taken(root);
  for (Node first : search.reversePostorder) {
    if (first == root || taken[first]) continue;
    std::vector<Node>& component = components.emplace_back(1, first);
    taken[first] = true;
    for (size_t i = 0; i < component.size(); ++i) {
      for (Node next : graph.successors(component[i])) {
        if (!taken[next]) component.push_back(next);
        taken[next] = true;
      }
    }
  }
  return components;
}

}  // namespace support
