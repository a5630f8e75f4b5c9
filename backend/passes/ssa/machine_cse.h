#pragma once

namespace backend {
class MachineFunction;
struct Context;

/// Reuses the result of an identical instruction that dominates this one. The mid-end has already done so for the
/// program's own arithmetic; this pass is for the constants, addresses and extensions that selection has exposed.
///
///     %1 = sext32 %0; %2 = load [%a + %1 * 4]      %1 = sext32 %0; %2 = load [%a + %1 * 4]
///     %3 = sext32 %0; store [%b + %3 * 4], %2  =>  store [%b + %1 * 4], %2
///
/// What is easy to compute again is not kept alive across a call or over a long distance.
/// Needs: SSA form.  Cost: one walk of the dominator tree, one hash look-up per instruction.
bool runMachineCse(MachineFunction& function, Context& context);

}  // namespace backend
