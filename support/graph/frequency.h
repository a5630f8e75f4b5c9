#pragma once

#include "support/graph/cycles.h"

namespace support {

/// Estimates how often each node runs for one run of the entry, by Wu and Larus's propagation.
/// Cost: each node is visited once for every cycle around it.
class Frequencies {
 public:
  /// How much less likely an edge is for leaving a cycle, so also about how often a loop is taken to repeat.
  static constexpr double exitPenalty = 15;
  /// The weight to give an edge that is known to be rare, where the others have 1.
  static constexpr double rareWeight = 1.0 / 1024;

  /// `weights` is by edge number (Graph::firstEdge) and says how likely each edge is beside its siblings.
  /// Empty means equally likely. Edges that leave a cycle are made less likely here.
  Frequencies(const Graph& graph, const CycleForest& cycles, std::span<const double> weights = {});

  double of(Node node) const { return frequency_[node]; }
  /// The chance that the edge is taken when its source runs.
  double probability(uint32_t edge) const { return probability_[edge]; }

 private:
  void findProbabilities(const Graph& graph, const CycleForest& cycles, std::span<const double> weights);
  double propagate(const Graph& graph, std::span<const Node> region);

  std::vector<double> frequency_;
  std::vector<double> probability_;
  std::vector<double> repeats_;     ///< By node: how often a header runs for each entry; 1 for other nodes.
  std::vector<uint32_t> position_;  ///< By node: its place in reverse postorder.
};

}  // namespace support
