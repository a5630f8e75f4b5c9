#pragma once

#include "backend/analysis/control_flow.h"

/// What the passes that move instructions share.
namespace backend {
class PhysicalLiveness;

/// Whether the instruction does nothing but compute one virtual register, from virtual registers and perhaps memory.
/// It may still destroy the flags, so they must be dead wherever it goes.
bool onlyComputesResult(const Instruction& instruction, const PhysicalLiveness& liveness);

/// Moves an instruction to just before `position`. In another block it loses its line, unless `position` has the same
/// one: a debugger would otherwise seem to jump about.
void moveBefore(Instruction& instruction, Instruction& position);

/// The block outside a reducible cycle that only jumps to its header, and through which it is always entered; or null.
Block* preheaderOf(const MachineFunction& function, const support::CycleForest& cycles, support::CycleId cycle);

/// Whether some edge goes backwards in the layout, as one edge of every cycle must. Far cheaper than finding cycles.
bool mayHaveCycle(const MachineFunction& function);

}  // namespace backend
