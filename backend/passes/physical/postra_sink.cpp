#include "backend/passes/physical/postra_sink.h"

#include "backend/analysis/effects.h"
#include "backend/analysis/physical_liveness.h"
#include "backend/mir/context.h"
#include "backend/mir/target.h"
#include "backend/utils/motion.h"

namespace backend {
namespace {

/// A block that ends in a larger jump table keeps its copies.
constexpr size_t maxSuccessors = 16;

/// The one successor into which any of `units` is live, if this block is the only way there.
Block* onlySuccessorNeeding(const Block* block, UnitSet units, const std::vector<UnitSet>& liveIn) {
  Block* found = nullptr;
  for (Block* successor : block->successors) {
    if (!liveIn[successor->index].overlaps(units)) continue;
    if (found != nullptr || successor->predecessors.size() > 1) return nullptr;
    found = successor;
  }
  return found;
}

bool mayHaveCopyToSink(const Block* block) {
  if (block->successors.size() < 2 || block->successors.size() > maxSuccessors) return false;
  for (const Instruction& instruction : block->reversed()) {
    if (instruction.has(Calls) || instruction.is(op::Copy)) return instruction.is(op::Copy);
  }
  return false;
}

bool sinkCopiesOf(const MachineFunction& function, Context& context, Block* block, std::vector<UnitSet>& liveIn) {
  bool changed = false;
  UnitSet readBelow = function.target.registers.reserved;
  UnitSet writtenBelow;
  for (Instruction& instruction : block->reversed()) {
    if (instruction.has(Calls)) break;
    UnitSet read = readUnits(function, instruction);
    UnitSet written = writtenUnits(function, instruction);
    bool isFree =
        instruction.is(op::Copy) && !written.overlaps(readBelow | writtenBelow) && !read.overlaps(writtenBelow);
    if (Block* successor = isFree ? onlySuccessorNeeding(block, written, liveIn) : nullptr) {
      moveBefore(instruction, *successor->first());
      liveIn[successor->index] = (liveIn[successor->index] - written) | read;
      context.count("postra-sink.copy");
      changed = true;
    } else {
      readBelow |= read;
      writtenBelow |= written;
    }
  }
  return changed;
}

}  // namespace

bool runPostraSink(MachineFunction& function, Context& context) {
  if (std::ranges::none_of(function.blocks, mayHaveCopyToSink)) return false;
  PhysicalLiveness liveness(function);
  std::vector<UnitSet> liveIn;
  for (const Block* block : function.blocks) liveIn.push_back(liveness.liveIn(block));

  // A block comes before its successors, so that a copy can sink through several.
  bool changed = false;
  for (support::Node node : support::DepthFirstSearch(graphOf(function)).reversePostorder) {
    Block* block = function.blocks[node];
    if (mayHaveCopyToSink(block) && sinkCopiesOf(function, context, block, liveIn)) changed = true;
  }
  return changed;
}

}  // namespace backend
