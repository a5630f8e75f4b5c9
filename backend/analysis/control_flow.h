#pragma once

#include "backend/mir/function.h"
#include "support/graph/dominators.h"
#include "support/graph/frequency.h"

namespace backend {

/// The control-flow graph by Block::index, with edges in the order of Block::successors.
support::Graph graphOf(const MachineFunction& function);

/// A snapshot of a function's cycles and block frequencies. For dominators: `support::DominatorTree(flow.graph)`.
struct ControlFlow {
  explicit ControlFlow(const MachineFunction& function);

  support::Graph graph;
  support::CycleForest cycles;
  support::Frequencies frequencies;

  /// How often the block runs for one run of the entry.
  double frequency(const Block* block) const { return frequencies.of(block->index); }
  /// The chance that `from` goes on to `from->successors[successor]`.
  double probability(const Block* from, size_t successor) const {
    return frequencies.probability(graph.firstEdge(from->index) + successor);
  }
  double edgeFrequency(const Block* from, size_t successor) const {
    return frequency(from) * probability(from, successor);
  }
  uint32_t depth(const Block* block) const { return cycles.depth(block->index); }
};

}  // namespace backend
