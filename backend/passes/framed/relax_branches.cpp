#include "backend/passes/framed/relax_branches.h"

#include <algorithm>
#include <cstdlib>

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

/// Inline assembly is taken to have an instruction for each line or semicolon.
int64_t sizeOf(const MachineFunction& function, const Instruction& instruction) {
  int64_t bytes = function.target.encodedBytes(instruction);
  if (!instruction.is(op::Assembly)) return bytes;
  auto endsStatement = [](char c) { return c == '\n' || c == ';'; };
  return bytes * (1 + std::ranges::count_if(function.assembly[instruction[0].value], endsStatement));
}

std::vector<BlockEdge> findFarEdges(const MachineFunction& function) {
  const Target& target = function.target;
  std::vector<int64_t> starts = {0};
  for (const Block* block : function.blocks) {
    int64_t end = starts.back() + (block->isAligned ? target.loopAlignment : 0);
    for (const Instruction& instruction : *block) end += sizeOf(function, instruction);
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
