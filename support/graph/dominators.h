#pragma once

#include "support/graph/graph.h"

namespace support {

/// Node A dominates node B when every path from the root to B passes through A. Built by the Semi-NCA algorithm.
class DominatorTree {
 public:
  explicit DominatorTree(const Graph& graph);

  bool contains(Node node) const { return walk_.reaches(node); }
  /// The immediate dominator, or noNode for the root and for nodes outside the tree.
  Node parent(Node node) const { return walk_.parent[node]; }
  /// In increasing order of node number.
  std::span<const Node> children(Node node) const { return tree_.successors(node); }
  uint32_t depth(Node node) const { return depth_[node]; }

  /// A node dominates itself. False if either is outside the tree. Constant time.
  bool dominates(Node above, Node below) const {
    return contains(above) && contains(below) && walk_.isAncestor(above, below);
  }
  /// Both must be in the tree. Climbs from `a`, so pass the running result there when folding many nodes.
  Node nearestCommon(Node a, Node b) const;

  /// Every node of the tree, parents first.
  const std::vector<Node>& preorder() const { return walk_.preorder; }

 private:
  Graph tree_;
  DepthFirstSearch walk_;
  std::vector<uint32_t> depth_;
};

}  // namespace support
