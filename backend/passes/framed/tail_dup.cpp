#include "backend/passes/framed/tail_dup.h"

#include <algorithm>
#include <optional>

#include "backend/analysis/control_flow.h"
#include "backend/mir/context.h"
#include "backend/utils/cfg_edit.h"
#include "backend/utils/tails.h"

namespace backend {
namespace {

/// In instructions, with the terminator. A return gets more, because it usually has an epilogue before it.
constexpr unsigned maxReturnSize = 10;
constexpr unsigned maxBranchSize = 4;
constexpr size_t maxCopies = 16;
/// A rare jump is replaced only by a block that is hardly longer.
constexpr unsigned maxSizeForRareJump = 2;

/// Inline assembly may be of any length, and may define labels.
bool isShort(const Block* block, unsigned maxSize) {
  unsigned size = 0;
  for (const Instruction& instruction : *block) {
    if (++size > maxSize || instruction.has(Calls) || instruction.is(op::Assembly)) return false;
  }
  return true;
}

void copyInto(MachineFunction& function, const Block* tail, Block* block) {
  block->terminator()->erase();
  for (const Instruction& instruction : *tail) block->insert(nullptr, function.clone(instruction));
}

}  // namespace

bool runTailDup(MachineFunction& function, Context& context) {
  // All tails are chosen first, so that a block that has grown by one copy is not copied in turn.
  std::vector<BlockEdge> jumps;
  std::optional<ControlFlow> flow;
  for (Block* tail : function.blocks) {
    const Instruction& terminator = *tail->terminator();
    bool returns = terminator.is(op::Return) || terminator.is(op::TailCall);
    if ((!returns && !terminator.isTwoWayBranch()) || !isShort(tail, returns ? maxReturnSize : maxBranchSize)) continue;
    std::vector<Block*> sources = blocksJumpingTo(tail);
    if (sources.size() > maxCopies || (!returns && sources.size() < 2)) continue;
    if (sources.empty()) continue;
    if (!flow) flow.emplace(function);
    if (!returns && flow->cycles.isHeader(tail->index)) continue;
    Block* hottest = std::ranges::max(sources, {}, [&](const Block* block) { return flow->frequency(block); });
    bool skipsRare = tail->size() > maxSizeForRareJump;
    size_t skipped = std::erase_if(sources, [&](const Block* block) { return skipsRare && isRare(*flow, block); });
    // If the original stays, the hottest source will fall through to it, and gains nothing from a copy.
    if (!returns || skipped > 0) std::erase(sources, hottest);
    for (Block* source : sources) jumps.push_back({source, tail});
  }
  if (jumps.empty()) return false;
  for (auto [source, tail] : jumps) copyInto(function, tail, source);
  context.count("tail-dup.copied", jumps.size());
  removeUnreachableBlocks(function);
  return true;
}

}  // namespace backend
