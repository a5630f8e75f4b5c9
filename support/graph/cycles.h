#pragma once

#include "support/graph/graph.h"

namespace support {

using CycleId = uint32_t;
constexpr CycleId noCycle = UINT32_MAX;

/// A loop of the graph, with all the loops inside it.
struct Cycle {
  Node header = noNode;  ///< The entry that a depth-first search meets first.
  CycleId parent = noCycle;
  uint32_t depth = 1;
  bool isReducible = true;  ///< The header is the only way in.
  std::vector<CycleId> children;
  std::vector<Node> nodes;  ///< In reverse postorder, so the header is first. Includes the children's nodes.
};

/// The cycles that node 0 reaches, irreducible ones included, and how they nest. Built in close to linear time.
class CycleForest {
 public:
  /// Of a deeper nest, only this many innermost levels are cycles of their own. The rest count as one irreducible
  /// cycle, so that work for each cycle around each node stays in proportion to the graph.
  static constexpr uint32_t maxLevels = 24;

  explicit CycleForest(const Graph& graph);

  /// Indexed by CycleId. A cycle comes before its parent.
  const std::vector<Cycle>& cycles() const { return cycles_; }
  const Cycle& operator[](CycleId id) const { return cycles_[id]; }

  CycleId innermost(Node node) const { return innermost_[node]; }
  uint32_t depth(Node node) const { return innermost_[node] == noCycle ? 0 : cycles_[innermost_[node]].depth; }
  bool isHeader(Node node) const { return innermost_[node] != noCycle && cycles_[innermost_[node]].header == node; }
  bool contains(CycleId cycle, Node node) const;
  bool hasIrreducible() const;

  const std::vector<Node>& reversePostorder() const { return search_.reversePostorder; }

 private:
  DepthFirstSearch search_;
  std::vector<Cycle> cycles_;
  std::vector<CycleId> innermost_;
};

}  // namespace support
