#include "backend/passes/physical/machine_licm.h"

#include <set>

#include "backend/analysis/effects.h"
#include "backend/analysis/narrow_writes.h"
#include "backend/analysis/physical_liveness.h"
#include "backend/mir/context.h"
#include "backend/mir/target.h"
#include "backend/utils/motion.h"

namespace backend {
namespace {

struct LoopWrites {
  UnitSet once;  ///< Or more often.
  UnitSet twice;
  std::set<SlotId> slots;
};

LoopWrites findWrites(const MachineFunction& function, const support::Cycle& loop) {
  LoopWrites writes;
  for (support::Node node : loop.nodes) {
    for (const Instruction& instruction : *function.blocks[node]) {
      UnitSet written = writtenUnits(function, instruction);
      writes.twice |= writes.once & written;
      writes.once |= written;
      if (instruction.mayStore() && instruction.anchor().isSlot()) writes.slots.insert(instruction.anchor().id);
    }
  }
  return writes;
}

/// A constant, or a reload from a slot that the loop never writes.
bool givesInvariantValue(const MachineFunction& function, const Instruction& instruction, const LoopWrites& writes) {
  if (isRematerialisable(instruction)) return !instruction.is(op::Undef) && !mayTrap(function, instruction);
  if (!instruction.is(op::Load) || !instruction.anchor().isSlot()) return false;
  SlotId slot = instruction.anchor().id;
  return function.slots[slot].kind == Slot::Kind::Spill && !writes.slots.contains(slot);
}

}  // namespace

bool runMachineLicmOnPhysical(MachineFunction& function, Context& context) {
  if (!mayHaveCycle(function)) return false;
  ControlFlow flow(function);
  const support::CycleForest& cycles = flow.cycles;
  // Hoisting changes what is live only within the loop, and inner loops come first, so this stays good enough.
  PhysicalLiveness liveness(function);
  NarrowWrites narrowWrites(function);
  bool changed = false;
  for (support::CycleId id = 0; id < cycles.cycles().size(); ++id) {
    Block* preheader = preheaderOf(function, cycles, id);
    if (preheader == nullptr) continue;
    LoopWrites writes = findWrites(function, cycles[id]);
    // A register is free to be set early if this is its only write, and its value on entry is not needed.
    UnitSet taken = writes.twice | liveness.liveOut(preheader) | function.target.registers.reserved;
    for (support::Node node : cycles[id].nodes) {
      if (flow.frequencies.of(node) < flow.frequency(preheader)) continue;
      for (Instruction& instruction : *function.blocks[node]) {
        if (!givesInvariantValue(function, instruction, writes) || narrowWrites.mustStay(instruction)) continue;
        bool writesOnlyResult = (writtenUnits(function, instruction) - instruction[0].writtenUnits()).empty();
        if (!writesOnlyResult || instruction[0].units().overlaps(taken)) continue;
        moveBefore(instruction, *preheader->terminator());
        context.count("machine-licm.post-ra");
        changed = true;
      }
    }
  }
  return changed;
}

}  // namespace backend
