#include "backend/passes/framed/relax_branches.h"

#include <cstdlib>

#include "backend/analysis/effects.h"
#include "backend/mir/context.h"
#include "backend/mir/target.h"
#include "backend/utils/cfg_edit.h"

namespace backend {
namespace {

/// The first destination gets the conditional branch. The second is fallen into, or else gets a jump after it.
bool orientBranches(MachineFunction& function) {
  bool changed = false;
  for (const Block* block : function.blocks) {
    Instruction& branch = *block->terminator();
    if (!branch.isTwoWayBranch() || branch.branchTarget(true)->index != block->index + 1) continue;
    invertBranch(branch);
    changed = true;
  }
  return changed;
}

std::vector<BlockEdge> findFarEdges(const MachineFunction& function) {
  const Target& target = function.target;
  std::vector<int64_t> starts = {0};
  for (const Block* block : function.blocks) {
    int64_t end = starts.back() + (block->isAligned ? target.loopAlignment : 0);
    for (const Instruction& instruction : *block) end += codeBytesOf(function, instruction);
    starts.push_back(end);
  }
  std::vector<BlockEdge> far;
  for (Block* block : function.blocks) {
    const Instruction& branch = *block->terminator();
    if (!branch.isTwoWayBranch() || target.branchReach(branch) == 0) continue;
    int64_t distance = std::abs(starts[branch.branchTarget(true)->index] - starts[block->index + 1]);
    if (distance + target.encodedBytes(branch) + target.loopAlignment >= target.branchReach(branch)) {
      far.push_back({block, branch.branchTarget(true)});
    }
  }
  return far;
}

}  // namespace

bool runRelaxBranches(MachineFunction& function, Context& context) {
  bool changed = orientBranches(function);
  for (std::vector<BlockEdge> far = findFarEdges(function); !far.empty(); far = findFarEdges(function)) {
    splitEdges(function, far);
    orientBranches(function);
    context.count("relax-branches.far", far.size());
    changed = true;
  }
  return changed;
}

}  // namespace backend
