#include "backend/regalloc/min_cut.h"

#include <algorithm>
#include <cmath>

namespace backend {

uint32_t MinCut::addNode() {
  firstArcs_.push_back(none);
  return firstArcs_.size() - 1;
}

void MinCut::connect(uint32_t from, uint32_t to, double forward, double backward) {
  if (forward == 0 && backward == 0) return;
  arcs_.push_back({to, firstArcs_[from], forward});
  firstArcs_[from] = arcs_.size() - 1;
  arcs_.push_back({from, firstArcs_[to], backward});
  firstArcs_[to] = arcs_.size() - 1;
}

double MinCut::solve() {
  double total = 0;
  while (findPath()) {
    double flow = INFINITY;
    for (uint32_t node = sink; node != source; node = arcs_[arrivedBy_[node] ^ 1].to) {
      flow = std::min(flow, arcs_[arrivedBy_[node]].room);
    }
    for (uint32_t node = sink; node != source; node = arcs_[arrivedBy_[node] ^ 1].to) {
      arcs_[arrivedBy_[node]].room -= flow;
      arcs_[arrivedBy_[node] ^ 1].room += flow;
    }
    total += flow;
  }
  return total;
}

bool MinCut::findPath() {
  arrivedBy_.assign(firstArcs_.size(), none);
  arrivedBy_[source] = 0;
  queue_.assign(1, source);
  for (size_t next = 0; next < queue_.size(); ++next, ++steps_) {
    for (uint32_t index = firstArcs_[queue_[next]]; index != none; index = arcs_[index].next) {
      const Arc& arc = arcs_[index];
      if (arc.room <= 0 || arrivedBy_[arc.to] != none) continue;
      arrivedBy_[arc.to] = index;
      if (arc.to == sink) return true;
      queue_.push_back(arc.to);
    }
  }
  return false;
}

}  // namespace backend
