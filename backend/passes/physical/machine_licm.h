#pragma once

namespace backend {
class MachineFunction;
struct Context;

/// The second run of machine-licm, for constants and reloads whose register the loop leaves alone.
///
///     loop: r7 = load [slot3]; r1 = add r1, r7    =>    pre: r7 = load [slot3]
///
/// Needs: physical registers, and slots that are not yet offsets.
/// Cost: each block is scanned once for every loop around it.
bool runMachineLicmOnPhysical(MachineFunction& function, Context& context);

}  // namespace backend
