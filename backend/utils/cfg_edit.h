#pragma once

#include <span>
#include <vector>

#include "backend/mir/function.h"

/// Edits of the control-flow graph. Those that take the function end with updateCfg, so they cost linear time and
/// renumber the blocks: collect the work and call them once.
namespace backend {

struct BlockEdge {
  Block* from;
  Block* to;
};

inline bool isCritical(BlockEdge edge) {
  return edge.from->successors.size() > 1 && edge.to->predecessors.size() > 1;
}

/// Makes the terminator of `block` name `to` wherever it named `from`. Touches neither phis nor the edge lists.
void retarget(Block* block, const Block* from, Block* to);

/// Swaps a two-way branch's blocks and inverts its condition, which keeps its meaning.
void invertBranch(Instruction& branch);

/// Puts a block that only jumps on each edge, just after its source, and mends the phis. Returns the blocks in the
/// order of `edges`; an edge listed twice gets one block.
std::vector<Block*> splitEdges(MachineFunction& function, std::span<const BlockEdge> edges);

/// Gives each reducible cycle a preheader: a block outside it that leads only to its header, and through which it is
/// always entered. Returns whether any block was added.
bool addPreheaders(MachineFunction& function);

/// Removes the entries of phis for blocks that are no longer predecessors.
void dropStalePhiEntries(const MachineFunction& function);

/// Also drops their entries from phis. Returns whether any block went.
bool removeUnreachableBlocks(MachineFunction& function);

}  // namespace backend
