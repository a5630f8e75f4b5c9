#include "support/graph/cycles.h"

#include <algorithm>

namespace support {

CycleForest::CycleForest(const Graph& graph) : search_(graph), innermost_(graph.size(), noCycle) {
  // Later headers first, so that inner cycles are whole before an outer one takes them in.
  for (size_t i = search_.preorder.size(); i-- > 0;) discover(graph, search_.preorder[i]);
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

/// Collects the descendants of `header` that lead back to it, walking edges backwards.
void CycleForest::discover(const Graph& graph, Node header) {
  std::vector<Node> pending;
  // Queues the node's predecessors inside the cycle, and says whether it has one outside.
  auto queuePredecessors = [&](Node node) {
    bool isEntry = false;
    for (Node predecessor : graph.predecessors(node)) {
      if (!search_.reaches(predecessor)) continue;
      if (search_.isAncestor(header, predecessor)) {
        pending.push_back(predecessor);
      } else {
        isEntry = true;
      }
    }
    return isEntry;
  };
  queuePredecessors(header);
  if (pending.empty()) return;

  auto id = static_cast<CycleId>(cycles_.size());
  cycles_.emplace_back().header = header;
  shortcut_.push_back(id);
  innermost_[header] = id;
  std::vector<Node> entries{header};
  while (!pending.empty()) {
    Node node = pending.back();
    pending.pop_back();
    if (innermost_[node] == noCycle) {
      innermost_[node] = id;
      if (queuePredecessors(node)) entries.push_back(node);
    } else if (CycleId child = outermost(innermost_[node]); child != id) {
      cycles_[child].parent = shortcut_[child] = id;
      for (Node entry : entries_[child]) {
        if (queuePredecessors(entry)) entries.push_back(entry);
      }
    }
  }
  cycles_[id].isReducible = entries.size() == 1;
  entries_.push_back(std::move(entries));
}

CycleId CycleForest::outermost(CycleId cycle) {
  while (shortcut_[cycle] != cycle) cycle = shortcut_[cycle] = shortcut_[shortcut_[cycle]];
  return cycle;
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
