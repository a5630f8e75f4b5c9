#include "support/graph/frequency.h"

#include <algorithm>

namespace support {
namespace {

// Bounds that keep endless loops and very deep nests finite and above zero.
constexpr double maxRepeats = 64;
constexpr double maxFrequency = 1e18;
constexpr double minFrequency = 1e-12;

}  // namespace

Frequencies::Frequencies(const Graph& graph, const CycleForest& cycles, std::span<const double> weights)
    : frequency_(graph.size(), 0),
      probability_(graph.edgeCount(), 0),
      repeats_(graph.size(), 1),
      position_(graph.size(), 0) {
  findProbabilities(graph, cycles, weights);
  const std::vector<Node>& order = cycles.reversePostorder();
  for (uint32_t i = 0; i < order.size(); ++i) position_[order[i]] = i;
  for (const Cycle& cycle : cycles.cycles()) {
    double chanceToRepeat = propagate(graph, cycle.nodes);
    repeats_[cycle.header] = 1 / std::max(1 - chanceToRepeat, 1 / maxRepeats);
  }
  propagate(graph, order);
}

void Frequencies::findProbabilities(const Graph& graph, const CycleForest& cycles, std::span<const double> weights) {
  for (Node node = 0; node < graph.size(); ++node) {
    CycleId cycle = cycles.innermost(node);
    uint32_t edge = graph.firstEdge(node);
    double total = 0;
    for (Node successor : graph.successors(node)) {
      double weight = weights.empty() ? 1 : weights[edge];
      if (cycle != noCycle && !cycles.contains(cycle, successor)) weight /= exitPenalty;
      probability_[edge++] = weight;
      total += weight;
    }
    for (uint32_t i = graph.firstEdge(node); i < edge; ++i) probability_[i] /= total;
  }
}

/// Sends one run from the region's first node along forward edges. Returns how much of it comes back to that node.
double Frequencies::propagate(const Graph& graph, std::span<const Node> region) {
  for (Node node : region) frequency_[node] = 0;
  frequency_[region.front()] = 1;
  double returned = 0;
  for (Node node : region) {
    frequency_[node] = std::clamp(frequency_[node] * repeats_[node], minFrequency, maxFrequency);
    uint32_t edge = graph.firstEdge(node);
    for (Node successor : graph.successors(node)) {
      double flow = frequency_[node] * probability_[edge++];
      if (successor == region.front()) returned += flow;
      if (position_[successor] > position_[node]) frequency_[successor] += flow;
    }
  }
  return returned;
}

}  // namespace support
