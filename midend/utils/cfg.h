#pragma once

#include <span>

#include "midend/ir/function.h"

/// Edits to the control-flow graph that keep phis right.
namespace midend {

/// The block's successors, each once.
std::vector<ir::Block*> distinctSuccessors(const ir::Block* block);

/// Moves `first` and all that follows it to a new block, and leaves the old one unfinished.
ir::Block* moveTailToNewBlock(ir::Value* first);
/// As above, with a jump from the old block to the new.
ir::Block* splitBlockBefore(ir::Value* first);

/// Moves in the code of the block that this one jumps to, which has no other predecessor and is left empty.
void joinWithSuccessor(ir::Block* block);

/// Makes the given predecessors of `block` reach it through one new block, which is returned.
ir::Block* splitPredecessors(ir::Block* block, std::span<ir::Block* const> predecessors);
ir::Block* splitEdge(ir::Block* from, ir::Block* to);

/// For a new edge from `added` to `block`: gives each phi the value that it has from `like`.
void copyIncoming(ir::Block* block, const ir::Block* like, ir::Block* added);
void renameIncoming(ir::Block* block, const ir::Block* from, ir::Block* to);
void dropIncoming(ir::Block* block, const ir::Block* from);

/// Replaces the block's terminator with a jump. If `to` was not a successor, the caller gives its phis their entries.
void replaceWithJump(ir::Block* block, ir::Block* to);

/// Erases the instruction if it is unused and has no side effects, and likewise its operands.
void eraseIfDead(ir::Value* value);

/// Whether the instruction is needed in another block than its own.
bool isUsedBeyondItsBlock(const ir::Value* instruction);

/// The first place where code that uses `value` can go. It must be an instruction.
ir::Value* positionAfter(ir::Value* value);

}  // namespace midend
