#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace support {

/// A graph's nodes are numbered from 0. In a control-flow graph they are block ids, and node 0 is the entry.
using Node = uint32_t;
constexpr Node noNode = UINT32_MAX;

struct Edge {
  Node from;
  Node to;
};

/// A snapshot of a directed graph, on which the algorithms that both IRs share are written.
class Graph {
 public:
  /// Each node's successors keep the order that they have in `edges`. An edge may repeat.
  Graph(uint32_t nodeCount, std::span<const Edge> edges);

  uint32_t size() const { return static_cast<uint32_t>(forward_.start.size()) - 1; }
  uint32_t edgeCount() const { return static_cast<uint32_t>(forward_.nodes.size()); }
  std::span<const Node> successors(Node node) const { return forward_.of(node); }
  std::span<const Node> predecessors(Node node) const { return backward_.of(node); }

  /// Edges are numbered by source, then by successor position: this is the number of the node's first one.
  uint32_t firstEdge(Node node) const { return forward_.start[node]; }

 private:
  struct Adjacency {
    std::vector<uint32_t> start;
    std::vector<Node> nodes;

    void build(uint32_t nodeCount, std::span<const Edge> edges, Node Edge::*key, Node Edge::*value);
    std::span<const Node> of(Node node) const { return {nodes.data() + start[node], start[node + 1] - start[node]}; }
  };
  Adjacency forward_;
  Adjacency backward_;
};

/// A depth-first search. It takes successors last to first, so that the first comes first in reverse postorder.
struct DepthFirstSearch {
  explicit DepthFirstSearch(const Graph& graph, Node root = 0);

  bool reaches(Node node) const { return preNumber[node] != noNode; }
  /// Both must be reached. A node is its own ancestor.
  bool isAncestor(Node above, Node below) const {
    return preNumber[above] <= preNumber[below] && preNumber[below] < subtreeEnd[above];
  }

  std::vector<Node> preorder;
  std::vector<Node> reversePostorder;
  std::vector<Node> parent;          ///< By node.
  std::vector<uint32_t> preNumber;   ///< By node: its position in `preorder`, or noNode.
  std::vector<uint32_t> subtreeEnd;  ///< By node: the position in `preorder` after its last descendant.
};

/// The strongly connected components of the whole graph. A component comes after those that it has edges to.
std::vector<std::vector<Node>> stronglyConnectedComponents(const Graph& graph);

}  // namespace support
