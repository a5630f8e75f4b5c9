#include "backend/utils/tails.h"

#include <algorithm>

#include "backend/analysis/control_flow.h"
#include "backend/analysis/effects.h"
#include "backend/mir/debug_values.h"

namespace backend {
namespace {

/// For each call of the function.
constexpr double rareFrequency = 0.2;

/// A merged instruction stands for several places in the source. And a phi's value that it computes is no longer
/// there at the top of the block.
void forgetDebugValues(MachineFunction& function, Instruction& merged) {
  merged.location.point = 0;
  function.debug->bornAfter.erase(&merged);
  for (DebugValues::Birth& birth : function.debug->bornAtStart[merged.block()]) {
    if (birth.reg.isPhysical() && writtenUnits(function, merged).has(birth.reg)) birth.reg = {};
  }
}

}  // namespace

std::vector<Block*> blocksJumpingTo(const Block* block) {
  std::vector<Block*> sources(block->predecessors.begin(), block->predecessors.end());
  std::erase_if(sources, [](const Block* source) { return !source->terminator()->is(op::Jump); });
  return sources;
}

bool isRare(const ControlFlow& flow, const Block* block) {
  return flow.depth(block) == 0 && flow.frequency(block) < rareFrequency;
}

size_t commonTailSize(std::span<Block* const> blocks, bool (*mayShare)(const Instruction&), size_t limit) {
  for (const Block* block : blocks.subspan(1)) {
    const Instruction* own = block->terminator()->previous();
    const Instruction* other = blocks[0]->terminator()->previous();
    size_t size = 0;
    for (; size < limit && own != nullptr && other != nullptr && mayShare(*own) && areIdentical(*own, *other); ++size) {
      own = own->previous();
      other = other->previous();
    }
    limit = size;
  }
  return limit;
}

void moveCommonTail(MachineFunction& function, std::span<Block* const> blocks, size_t size, Block* shared) {
  for (size_t moved = 0; moved < size; ++moved) {
    Instruction* kept = blocks[0]->terminator()->previous();
    for (const Block* block : blocks) {
      Instruction* last = block->terminator()->previous();
      if (last->location.line != kept->location.line) kept->location = {};
      last->erase();
    }
    shared->insert(shared->first(), kept);
    if (function.debug) forgetDebugValues(function, *kept);
  }
}

}  // namespace backend
