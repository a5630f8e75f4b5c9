#pragma once

#include <span>
#include <vector>

#include "backend/mir/function.h"

/// What the passes that merge and copy the ends of blocks share.
namespace backend {
struct ControlFlow;

/// The predecessors that end in a plain jump.
std::vector<Block*> blocksJumpingTo(const Block* block);

/// Whether the block runs so seldom that its size matters more than a jump does. One of the many cases of a switch in a
/// loop only seems to, so nothing in a loop counts.
bool isRare(const ControlFlow& flow, const Block* block);

/// How many instructions, up to `limit`, all the blocks have in common before their terminators.
size_t commonTailSize(std::span<Block* const> blocks, bool (*mayShare)(const Instruction&), size_t limit = SIZE_MAX);

/// Takes that many from the end of each block, and puts one copy of them at the top of `shared`.
void moveCommonTail(MachineFunction& function, std::span<Block* const> blocks, size_t size, Block* shared);

}  // namespace backend
