#pragma once

#include "backend/mir/builder.h"
#include "backend/mir/target.h"

/// What the two allocators share.
namespace backend {

struct Context;

/// The registers to allocate, in order of preference: the target's, or fewer under Context::registerLimit.
RegistersByBank usableRegisters(const MachineFunction& function, const Context& context);

SlotId newSpillSlot(MachineFunction& function, RegClass regClass);
Address spillAddress(const MachineFunction& function, SlotId slot, unsigned offset = 0);

/// One instruction for each register of the class. Neither touches the flags.
void emitSpill(Builder& builder, SlotId slot, Reg from, RegClass regClass);
void emitReload(Builder& builder, Reg to, SlotId slot, RegClass regClass);

/// Gives an operand the physical register that its virtual register, or its tuple's first part, lives in.
inline void assignRegister(Operand& operand, Reg physical) {
  operand.reg = physical.plus(operand.part);
  operand.part = 0;
  if (operand.isDef) operand.isUndefined = false;
}

/// Splits copies of tuples, in a direction that overwrites no unread source, and removes copies of a register to
/// itself. Returns how many of those there were.
unsigned finishCopies(MachineFunction& function);

}  // namespace backend
