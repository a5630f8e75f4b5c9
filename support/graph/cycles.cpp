#include "support/graph/cycles.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace support {
namespace {

/// Lists of edges, one for each node. An edge is in one list at a time.
class EdgeLists {
 public:
  static constexpr uint32_t none = UINT32_MAX;

  EdgeLists(size_t nodeCount, size_t edgeCount) : first_(nodeCount, none), next_(edgeCount, none) {}

  void push(Node node, uint32_t edge) { next_[edge] = std::exchange(first_[node], edge); }
  uint32_t pop(Node node) { return first_[node] == none ? none : std::exchange(first_[node], next_[first_[node]]); }

 private:
  std::vector<uint32_t> first_;
  std::vector<uint32_t> next_;
};

/// Havlak's method, with Ramalingam's refinement. Later headers go first, and each cycle that is found collapses into
/// its header. An edge is set aside until the search gets to a common ancestor of its ends, since no cycle below that
/// can hold it; so each edge is followed once.
class CycleFinder {
 public:
  CycleFinder(const Graph& graph, const DepthFirstSearch& search, std::vector<Cycle>& cycles,
              std::vector<CycleId>& innermost)
      : search_(search),
        cycles_(cycles),
        innermost_(innermost),
        waiting_(graph.size(), graph.edgeCount()),
        incoming_(graph.size(), graph.edgeCount()),
        collapsedInto_(graph.size()),
        highestSource_(graph.size(), noNode) {
    std::iota(collapsedInto_.begin(), collapsedInto_.end(), 0);
    setEdgesAside(graph);
  }

  void run() {
    for (size_t i = search_.preorder.size(); i-- > 0;) discover(search_.preorder[i]);
  }

 private:
  void setEdgesAside(const Graph& graph) {
    std::vector<Node> ancestors;
    for (Node node : search_.preorder) {
      while (!ancestors.empty() && ancestors.back() != search_.parent[node]) ancestors.pop_back();
      ancestors.push_back(node);
      for (Node source : graph.predecessors(node)) {
        if (!search_.reaches(source)) continue;
        Node common = *std::prev(
            std::ranges::partition_point(ancestors, [&](Node above) { return search_.isAncestor(above, source); }));
        waiting_.push(common, static_cast<uint32_t>(edges_.size()));
        edges_.push_back({source, node});
        highestSource_[node] = std::min(highestSource_[node], search_.preNumber[common]);
      }
    }
  }

  Node representative(Node node) {
    while (collapsedInto_[node] != node) node = collapsedInto_[node] = collapsedInto_[collapsedInto_[node]];
    return node;
  }

  void queueSources(Node node) {
    for (uint32_t edge = incoming_.pop(node); edge != EdgeLists::none; edge = incoming_.pop(node)) {
      pending_.push_back(edges_[edge].from);
    }
  }

  /// Collects the descendants of `header` that lead back to it, walking edges backwards.
  void discover(Node header) {
    for (uint32_t edge = waiting_.pop(header); edge != EdgeLists::none; edge = waiting_.pop(header)) {
      incoming_.push(representative(edges_[edge].to), edge);
    }
    queueSources(header);
    if (pending_.empty()) return;
    auto id = static_cast<CycleId>(cycles_.size());
    cycles_.emplace_back().header = header;
    innermost_[header] = id;
    while (!pending_.empty()) {
      Node node = representative(pending_.back());
      pending_.pop_back();
      if (node == header) continue;
      collapsedInto_[node] = header;
      (innermost_[node] == noCycle ? innermost_[node] : cycles_[innermost_[node]].parent) = id;
      if (highestSource_[node] < search_.preNumber[header]) cycles_[id].isReducible = false;
      highestSource_[header] = std::min(highestSource_[header], highestSource_[node]);
      queueSources(node);
    }
  }

  const DepthFirstSearch& search_;
  std::vector<Cycle>& cycles_;
  std::vector<CycleId>& innermost_;
  std::vector<Edge> edges_;
  EdgeLists waiting_;   ///< By the nearest common ancestor of their ends.
  EdgeLists incoming_;  ///< By the node that stands for their target.
  std::vector<Node> collapsedInto_;
  /// By node: the preorder number of the highest ancestor at which an edge into it, or into what it stands for, waits.
  std::vector<uint32_t> highestSource_;
  std::vector<Node> pending_;
};

/// Merges into its outermost cycle each cycle that has too many levels inside it.
void limitDepth(std::vector<Cycle>& cycles, std::vector<CycleId>& innermost) {
  if (cycles.size() <= CycleForest::maxLevels) return;
  std::vector<uint32_t> levels(cycles.size(), 1);
  std::vector<CycleId> newId(cycles.size(), noCycle);
  std::vector<Cycle> kept;
  for (CycleId id = 0; id < cycles.size(); ++id) {
    CycleId parent = cycles[id].parent;
    if (parent != noCycle) levels[parent] = std::max(levels[parent], levels[id] + 1);
    if (parent != noCycle && levels[id] > CycleForest::maxLevels) continue;
    newId[id] = static_cast<CycleId>(kept.size());
    kept.push_back(cycles[id]);
  }
  for (size_t id = cycles.size(); id-- > 0;) {
    if (newId[id] != noCycle) continue;
    newId[id] = newId[cycles[id].parent];
    kept[newId[id]].isReducible = false;
  }
  auto renumber = [&](CycleId& id) { id = id == noCycle ? id : newId[id]; };
  for (Cycle& cycle : kept) renumber(cycle.parent);
  std::ranges::for_each(innermost, renumber);
  cycles = std::move(kept);
}

}  // namespace

CycleForest::CycleForest(const Graph& graph) : search_(graph), innermost_(graph.size(), noCycle) {
  CycleFinder(graph, search_, cycles_, innermost_).run();
  limitDepth(cycles_, innermost_);
  for (size_t i = cycles_.size(); i-- > 0;) {
    Cycle& cycle = cycles_[i];
    if (cycle.parent != noCycle) cycle.depth = cycles_[cycle.parent].depth + 1;
  }
  for (Node node : search_.reversePostorder) {
    for (CycleId id = innermost_[node]; id != noCycle; id = cycles_[id].parent) {
      Cycle& cycle = cycles_[id];
      cycle.nodes.push_back(node);
      if (cycle.header == node && cycle.parent != noCycle) cycles_[cycle.parent].children.push_back(id);
    }
  }
}

bool CycleForest::contains(CycleId cycle, Node node) const {
  CycleId around = innermost_[node];
  while (around < cycle) around = cycles_[around].parent;
  return around == cycle;
}

bool CycleForest::hasIrreducible() const {
  return std::ranges::any_of(cycles_, [](const Cycle& cycle) { return !cycle.isReducible; });
}

}  // namespace support
