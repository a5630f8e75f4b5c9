#include "backend/analysis/physical_liveness.h"

#include "backend/analysis/effects.h"

namespace backend {
namespace {

constexpr unsigned maxLookAhead = 64;

}  // namespace

PhysicalLiveness::PhysicalLiveness(const MachineFunction& function)
    : function_(function), liveIn_(function.blocks.size()) {
  std::vector<UnitSet> written(function.blocks.size());
  std::vector<const Block*> worklist;
  for (const Block* block : function.blocks) {
    for (const Instruction& instruction : *block) {
      liveIn_[block->index] |= readUnits(function, instruction) - written[block->index];
      written[block->index] |= writtenUnits(function, instruction);
    }
    if (!liveIn_[block->index].empty()) worklist.push_back(block);
  }

  // Sets only grow, so a block is queued at most once for each unit.
  while (!worklist.empty()) {
    const Block* block = worklist.back();
    worklist.pop_back();
    for (const Block* predecessor : block->predecessors) {
      UnitSet passed = liveIn_[block->index] - written[predecessor->index];
      if (liveIn_[predecessor->index].includes(passed)) continue;
      liveIn_[predecessor->index] |= passed;
      worklist.push_back(predecessor);
    }
  }
}

UnitSet PhysicalLiveness::liveOut(const Block* block) const {
  UnitSet live;
  for (const Block* successor : block->successors) live |= liveIn(successor);
  return live;
}

UnitSet PhysicalLiveness::stepBack(UnitSet liveAfter, const Instruction& instruction) const {
  return (liveAfter - writtenUnits(function_, instruction)) | readUnits(function_, instruction);
}

bool PhysicalLiveness::isLiveBefore(const Instruction& position, UnitSet units) const {
  unsigned steps = 0;
  for (const Instruction* at = &position; at != nullptr; at = at->next()) {
    if (readUnits(function_, *at).overlaps(units) || ++steps > maxLookAhead) return true;
    units -= writtenUnits(function_, *at);
    if (units.empty()) return false;
  }
  return liveOut(position.block()).overlaps(units);
}

bool PhysicalLiveness::isLiveAfter(const Instruction& position, UnitSet units) const {
  return position.next() != nullptr ? isLiveBefore(*position.next(), units) : liveOut(position.block()).overlaps(units);
}

void PhysicalLiveness::recompute(const Block* block) {
  UnitSet live = liveOut(block);
  for (const Instruction& instruction : block->reversed()) live = stepBack(live, instruction);
  liveIn_[block->index] = live;
}

}  // namespace backend
