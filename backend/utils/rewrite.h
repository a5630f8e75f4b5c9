#pragma once

#include "backend/mir/function.h"

/// Changes to one instruction that the opcode table decides. Each returns false, and changes nothing, if it cannot.
namespace backend {

/// For an opcode that Commutes: the index of the first of its two swappable inputs.
inline unsigned firstCommutable(const Instruction& instruction) {
  return instruction.info().specCount - 2;
}

/// Swaps the last two inputs, inverting a condition.
bool commute(const MachineFunction& function, Instruction& instruction);

/// Replaces register input `index` by an immediate.
bool foldImmediate(const MachineFunction& function, Instruction& instruction, unsigned index, int64_t value);

/// Replaces register input `index` by memory, of which `readableBytes` hold the register's value. The caller answers
/// for the memory being unchanged.
bool foldMemory(const MachineFunction& function, Instruction& instruction, unsigned index, const Address& address,
                unsigned readableBytes);

/// The inverse: loads the memory input into a new virtual register just before `instruction`. Returns the load, or
/// null.
Instruction* unfoldMemory(MachineFunction& function, Instruction& instruction);

}  // namespace backend
