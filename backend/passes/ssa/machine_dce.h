#pragma once

namespace backend {

class MachineFunction;
struct Context;

/// Removes instructions that nothing with an effect depends on, dead cycles of phis included.
///
///     %2 = mul %0, %1
///     %3 = add %0, 1     =>   %3 = add %0, 1
///     store [%4], %3          store [%4], %3
///
/// Keeps every write to a physical register, and every write to the flags that is read.
/// Needs: SSA form.  Cost: linear.
bool runMachineDce(MachineFunction& function, Context& context);

/// The same, without counting; returns how many instructions went.
unsigned sweepDeadCode(MachineFunction& function);

}  // namespace backend
