#pragma once

namespace backend {
class MachineFunction;

/// Restates the debug values of a function with virtual registers: each follows replacements and copies back to a
/// constant, an address or the register that first holds it. One whose definition is gone becomes unavailable.
void settleDebugValues(MachineFunction& function);

/// Does the same in the tied form, and notes where each value is born, before registers are merged.
void noteBirths(MachineFunction& function);

}  // namespace backend
