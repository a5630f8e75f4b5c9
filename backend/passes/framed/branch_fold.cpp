#include "backend/passes/framed/branch_fold.h"

#include <algorithm>

#include "backend/mir/builder.h"
#include "backend/mir/context.h"
#include "backend/utils/cfg_edit.h"
#include "backend/utils/tails.h"

namespace backend {
namespace {

Block* jumpTarget(const Block* block) {
  return block->terminator()->is(op::Jump) ? (*block->terminator())[0].block : nullptr;
}

/// By block: where control really goes, past any blocks that only jump. A ring of them stays a ring.
std::vector<Block*> findDestinations(const MachineFunction& function) {
  std::vector<Block*> destinations(function.blocks.size());
  std::vector<Block*> chain;
  for (Block* block : function.blocks) {
    while (destinations[block->index] == nullptr) {
      destinations[block->index] = block;
      chain.push_back(block);
      if (block->first()->is(op::Jump)) block = jumpTarget(block);
    }
    for (const Block* passed : chain) destinations[passed->index] = destinations[block->index];
    chain.clear();
  }
  return destinations;
}

bool skipEmptyBlocks(MachineFunction& function, Context& context) {
  std::vector<Block*> destinations = findDestinations(function);
  bool changed = false;
  for (Block* block : function.blocks) {
    Instruction& terminator = *block->terminator();
    for (Operand& operand : terminator.operands) {
      if (!operand.isBlock() || destinations[operand.block->index] == operand.block) continue;
      operand.block = destinations[operand.block->index];
      context.count("branch-fold.skip");
      changed = true;
    }
    if (terminator.isTwoWayBranch() && terminator.branchTarget(true) == terminator.branchTarget(false)) {
      Builder(function, terminator).jump(terminator.branchTarget(true));
      terminator.erase();
      context.count("branch-fold.same-target");
      changed = true;
    }
  }
  if (changed) removeUnreachableBlocks(function);
  return changed;
}

/// Only when every predecessor has the instruction, so that no path gains a jump.
bool mergeTails(MachineFunction& function, Block* join, Context& context) {
  std::span<Block* const> predecessors = join->predecessors;
  auto jumpsHere = [&](const Block* block) { return block != join && jumpTarget(block) == join; };
  if (predecessors.size() < 2 || !std::ranges::all_of(predecessors, jumpsHere)) return false;
  size_t size = commonTailSize(predecessors, [](const Instruction& instruction) { return !instruction.unwind; });
  moveCommonTail(function, predecessors, size, join);
  context.count("branch-fold.tail", size);
  return size > 0;
}

bool joinBlocks(MachineFunction& function, Context& context) {
  std::vector<bool> absorbed;
  for (const Block* block : function.blocks) {
    absorbed.push_back(block->predecessors.size() == 1 && jumpTarget(block->predecessors[0]) == block);
  }
  for (Block* block : function.blocks) {
    if (absorbed[block->index]) continue;
    for (Block* next = jumpTarget(block); next != nullptr && absorbed[next->index]; next = jumpTarget(block)) {
      block->terminator()->erase();
      for (Instruction& instruction : *next) block->insert(nullptr, &instruction);
      context.count("branch-fold.join");
    }
  }
  if (std::erase_if(function.blocks, [&](const Block* block) { return absorbed[block->index]; }) == 0) return false;
  function.updateCfg();
  return true;
}

}  // namespace

bool runBranchFold(MachineFunction& function, Context& context) {
  bool changed = false;
  for (Block* block : function.blocks) {
    if (mergeTails(function, block, context)) changed = true;
  }
  if (skipEmptyBlocks(function, context)) changed = true;
  return joinBlocks(function, context) || changed;
}

}  // namespace backend
