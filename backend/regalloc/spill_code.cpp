#include "backend/regalloc/spill_code.h"

#include <algorithm>

#include "backend/analysis/narrow_writes.h"
#include "backend/mir/context.h"

namespace backend {
namespace {

/// A reduced set keeps this many callee-saved registers, so that both kinds are exercised.
constexpr unsigned keptCalleeSaved = 2;
/// Room for the widest tuple beside the other operands.
constexpr unsigned extraForTuples = 3;

std::vector<Reg> reduced(const Target& target, std::vector<Reg> all, unsigned limit) {
  Bank bank = all.front().bank();
  if (bank == Bank::Vector && target.opcodes.has(op::Tuple)) limit += extraForTuples;
  if (limit >= all.size()) return all;
  std::vector<Reg> kept(all.begin(), all.begin() + limit - keptCalleeSaved);
  kept.insert(kept.end(), all.end() - keptCalleeSaved, all.end());
  return kept;
}

void copyPartByPart(MachineFunction& function, Instruction& copy) {
  Reg to = copy[0].reg;
  Reg from = copy[1].reg;
  for (int step = 0; step < copy.shape.count; ++step) {
    int part = to < from ? step : copy.shape.count - 1 - step;
    Builder(function, copy).copy(to.plus(part), from.plus(part), copy.shape.bytes);
  }
}

}  // namespace

RegistersByBank usableRegisters(const MachineFunction& function, const Context& context) {
  const Target& target = function.target;
  RegistersByBank usable = target.registers.allocatable;
  if (function.hasFramePointer) std::erase(usable.general, target.registers.framePointer);
  if (context.registerLimit == 0) return usable;
  unsigned limit = std::max(context.registerLimit, Context::minRegisterLimit);
  return {reduced(target, usable.general, limit), reduced(target, usable.vector, limit)};
}

SlotId newSpillSlot(MachineFunction& function, RegClass regClass) {
  return function.newSlot(
      {Slot::Kind::Spill, regClass.totalBytes(), std::min<uint32_t>(regClass.bytes, FrameLayout::alignment)});
}

Address spillAddress(const MachineFunction& function, SlotId slot, unsigned offset) {
  Address address = Address::at(Anchor::slot(slot), offset);
  address.facts.isAligned = function.slots[slot].size == FrameLayout::alignment;
  return address;
}

void emitSpill(Builder& builder, SlotId slot, Reg from, RegClass regClass) {
  for (int part = 0; part < regClass.count; ++part) {
    builder.emit(op::Store, regClass.bytes,
                 {spillAddress(builder.function, slot, part * regClass.bytes), from.plus(part)});
  }
}

void emitReload(Builder& builder, Reg to, SlotId slot, RegClass regClass) {
  for (int part = 0; part < regClass.count; ++part) {
    builder.emit(op::Load, regClass.bytes,
                 {to.plus(part), spillAddress(builder.function, slot, part * regClass.bytes)});
  }
}

unsigned finishCopies(MachineFunction& function) {
  NarrowWrites narrowWrites(function);
  unsigned removed = 0;
  for (const Block* block : function.blocks) {
    for (Instruction& copy : *block) {
      if (!copy.is(op::Copy)) continue;
      if (copy[0].reg == copy[1].reg && !narrowWrites.mustStay(copy)) {
        // Without its copy, the register would seem to carry an older value to its readers.
        if (copy[1].isUndefined) Builder(function, copy).emit(op::Undef, copy.shape, {copy[0]});
        copy.erase();
        ++removed;
      } else if (copy.shape.count > 1) {
        copyPartByPart(function, copy);
        copy.erase();
      }
    }
  }
  return removed;
}

}  // namespace backend
