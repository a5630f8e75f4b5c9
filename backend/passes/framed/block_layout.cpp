#include "backend/passes/framed/block_layout.h"

#include <algorithm>
#include <numeric>

#include "backend/analysis/control_flow.h"
#include "backend/mir/context.h"
#include "backend/utils/cfg_edit.h"

namespace backend {
namespace {

/// What falling through is worth to a two-way branch, where removing a jump is worth 1.
constexpr double branchWorth = 0.35;
/// A chain that runs less often than this goes to the end of the function.
constexpr double coldFrequency = 0.02;

struct WeightedEdge {
  Block* from;
  Block* to;
  double worth;
};

std::vector<WeightedEdge> edgesByWorth(const MachineFunction& function, const ControlFlow& flow) {
  std::vector<WeightedEdge> edges;
  for (Block* block : function.blocks) {
    const Instruction& terminator = *block->terminator();
    if (terminator.is(op::JumpTable)) continue;
    for (size_t index = 0; index < block->successors.size(); ++index) {
      Block* successor = block->successors[index];
      // A branch back to the top of its loop is at its best when taken.
      bool closesLoop = flow.cycles.isHeader(successor->index) &&
                        flow.cycles.contains(flow.cycles.innermost(successor->index), block->index);
      if (terminator.isTwoWayBranch() && closesLoop) continue;
      edges.push_back(
          {block, successor, flow.edgeFrequency(block, index) * (terminator.is(op::Jump) ? 1 : branchWorth)});
    }
  }
  std::ranges::stable_sort(edges, std::greater(), &WeightedEdge::worth);
  return edges;
}

/// Runs of blocks that fall into each other.
class Chains {
 public:
  explicit Chains(size_t blockCount) : next_(blockCount), isHead_(blockCount, true), otherEnd_(blockCount) {
    std::iota(otherEnd_.begin(), otherEnd_.end(), 0);
  }

  void joinIfPossible(const Block* from, Block* to) {
    if (next_[from->index] != nullptr || !isHead_[to->index] || otherEnd_[from->index] == to->index) return;
    uint32_t head = otherEnd_[from->index];
    uint32_t tail = otherEnd_[to->index];
    otherEnd_[head] = tail;
    otherEnd_[tail] = head;
    next_[from->index] = to;
    isHead_[to->index] = false;
  }

  bool isHead(const Block* block) const { return isHead_[block->index]; }
  Block* next(const Block* block) const { return next_[block->index]; }

 private:
  std::vector<Block*> next_;
  std::vector<bool> isHead_;
  std::vector<uint32_t> otherEnd_;  ///< For the first or last block of a chain.
};

/// Where neither successor follows a branch, its second one costs a jump as well, so that should be the rarer.
bool putLikelierFirst(const std::vector<Block*>& order, const ControlFlow& flow) {
  bool changed = false;
  for (size_t index = 0; index < order.size(); ++index) {
    const Block* block = order[index];
    if (!block->terminator()->isTwoWayBranch() || flow.probability(block, 0) >= 0.5) continue;
    if (index + 1 < order.size() && std::ranges::count(block->successors, order[index + 1]) > 0) continue;
    invertBranch(*block->terminator());
    changed = true;
  }
  return changed;
}

}  // namespace

bool runBlockLayout(MachineFunction& function, Context& context) {
  if (function.blocks.size() <= 2) return false;
  ControlFlow flow(function);
  Chains chains(function.blocks.size());
  for (const WeightedEdge& edge : edgesByWorth(function, flow)) chains.joinIfPossible(edge.from, edge.to);

  std::vector<Block*> heads;
  std::ranges::copy_if(function.blocks, std::back_inserter(heads),
                       [&](const Block* block) { return chains.isHead(block); });
  std::stable_partition(heads.begin(), heads.end(),
                        [&](const Block* head) { return flow.frequency(head) >= coldFrequency; });
  std::vector<Block*> order;
  for (Block* head : heads) {
    for (Block* block = head; block != nullptr; block = chains.next(block)) order.push_back(block);
  }
  if (!putLikelierFirst(order, flow) && order == function.blocks) return false;
  function.blocks = std::move(order);
  context.count("block-layout.reordered");
  return true;
}

}  // namespace backend
