#pragma once

namespace backend {
class MachineFunction;
struct Context;

/// Removes the copies that allocation left, and reads their sources instead of their results.
///
///     forward:    r5 = copy r1; r2 = add r5, 4        =>  r5 = copy r1; r2 = add r1, 4
///     redundant:  r5 = copy r1; r1 = copy r5          =>  r5 = copy r1
///     dead:       r5 = copy r1; r5 = load [r2]        =>  r5 = load [r2]
///     backward:   r3 = mul r1, r2; r0 = copy r3       =>  r0 = mul r1, r2
///
/// What is known at the end of a block carries over to its successors, except round loops.
/// Needs: physical registers.  Cost: one walk down and one walk up.
bool runCopyProp(MachineFunction& function, Context& context);

}  // namespace backend
