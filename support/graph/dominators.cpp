#include "support/graph/dominators.h"

#include <algorithm>
#include <numeric>

namespace support {
namespace {

/// Finds immediate dominators. Inside this class a node is named by its preorder number.
class SemiNca {
 public:
  explicit SemiNca(const Graph& graph) : graph_(graph), search_(graph) {
    size_t count = search_.preorder.size();
    ancestor_.assign(count, 0);
    for (size_t i = 1; i < count; ++i) ancestor_[i] = search_.preNumber[search_.parent[search_.preorder[i]]];
    dominator_ = ancestor_;
    semi_.resize(count);
    std::iota(semi_.begin(), semi_.end(), 0);
    lowest_ = semi_;
  }

  Graph tree() {
    findSemiDominators();
    for (size_t i = 1; i < semi_.size(); ++i) {
      while (dominator_[i] > semi_[i]) dominator_[i] = dominator_[dominator_[i]];
    }
    std::vector<Edge> edges;
    edges.reserve(semi_.size());
    for (Node node = 0; node < graph_.size(); ++node) {
      uint32_t number = search_.preNumber[node];
      if (number != noNode && number != 0) edges.push_back({search_.preorder[dominator_[number]], node});
    }
    return {graph_.size(), edges};
  }

 private:
  void findSemiDominators() {
    for (auto i = static_cast<uint32_t>(semi_.size()); i-- > 1;) {
      for (Node predecessor : graph_.predecessors(search_.preorder[i])) {
        if (!search_.reaches(predecessor)) continue;
        uint32_t number = search_.preNumber[predecessor];
        semi_[i] = std::min(semi_[i], number <= i ? number : lowestAbove(number, i));
      }
      lowest_[i] = semi_[i];
    }
  }

  /// The lowest semi-dominator on the path from `node` up through nodes after `current`. Shortens that path.
  uint32_t lowestAbove(uint32_t node, uint32_t current) {
    path_.clear();
    for (uint32_t step = node; ancestor_[step] > current; step = ancestor_[step]) path_.push_back(step);
    for (size_t i = path_.size(); i-- > 0;) {
      uint32_t step = path_[i];
      lowest_[step] = std::min(lowest_[step], lowest_[ancestor_[step]]);
      ancestor_[step] = ancestor_[ancestor_[step]];
    }
    return lowest_[node];
  }

  const Graph& graph_;
  DepthFirstSearch search_;
  std::vector<uint32_t> ancestor_;
  std::vector<uint32_t> dominator_;
  std::vector<uint32_t> semi_;
  std::vector<uint32_t> lowest_;
  std::vector<uint32_t> path_;
};

}  // namespace

DominatorTree::DominatorTree(const Graph& graph) : tree_(SemiNca(graph).tree()), walk_(tree_), depth_(graph.size(), 0) {
  for (Node node : preorder()) {
    if (node != 0) depth_[node] = depth_[parent(node)] + 1;
  }
}

Node DominatorTree::nearestCommon(Node a, Node b) const {
  while (!dominates(a, b)) a = parent(a);
  return a;
}

}  // namespace support
