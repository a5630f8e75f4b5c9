#pragma once

#include "backend/mir/function.h"

/// What an instruction reads, writes and risks: the questions behind every move and deletion.
namespace backend {

/// Physical units, with the flags. Once the frame exists, leaving the function reads the callee-saved registers.
UnitSet readUnits(const MachineFunction& function, const Instruction& instruction);
/// Physical units, with the flags and a call's clobbers.
UnitSet writtenUnits(const MachineFunction& function, const Instruction& instruction);

/// The register that slots are reached by, once the frame exists.
Reg slotBaseOf(const MachineFunction& function);
/// Where the frame pointer points, from the stack pointer's value before the call.
int64_t framePointerOffset(const MachineFunction& function);
/// An upper bound, for a target whose branches have a limited reach; otherwise 0.
int64_t codeBytesOf(const MachineFunction& function, const Instruction& instruction);

/// A store, call, terminator, volatile access, frame adjustment or the like: it stays even if its results are unused.
bool hasSideEffect(const Instruction& instruction);

/// Not a phi, free of side effects and of physical register operands. The caller must still check the flags, which
/// it may read or write, and for a load the stores that it would cross.
bool isMovable(const Instruction& instruction);

/// Movable apart from its one result, reading no register, no flags and no writable memory, and writing no flags.
bool isRematerialisable(const Instruction& instruction);

/// Whether it could fault if run where the program would not have run it.
bool mayTrap(const MachineFunction& function, const Instruction& instruction);

/// Whether two instructions with memory operands may touch the same byte. Set `sameRegisterValues` if a register
/// that both addresses name holds one value at both, as a virtual one does in SSA form within an iteration.
bool mayOverlap(const MachineFunction& function, const Instruction& a, const Instruction& b, bool sameRegisterValues);

/// Whether `writer`, which may be any instruction, can change the bytes that `load` reads.
bool mayClobber(const MachineFunction& function, const Instruction& writer, const Instruction& load,
                bool sameRegisterValues);

/// Whether two instructions must keep their order for the sake of memory or side effects.
bool mustStayOrdered(const MachineFunction& function, const Instruction& a, const Instruction& b,
                     bool sameRegisterValues);

/// Whether one writes a register, virtual or physical, that the other reads or writes. The flags do not count.
bool shareWrittenRegister(const MachineFunction& function, const Instruction& a, const Instruction& b);

/// Whether operand 0 is a 32-bit general result whose register's upper half becomes zero.
bool clearsUpperHalf(const MachineFunction& function, const Instruction& instruction);

/// Equal in all but source location; with `ignoreVirtualResults`, also in all but the names of virtual results.
bool areIdentical(const Instruction& a, const Instruction& b, bool ignoreVirtualResults = false);

}  // namespace backend
