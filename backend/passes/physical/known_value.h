#pragma once

namespace backend {
class MachineFunction;
struct Context;

/// On the equal side of a branch a register's value is known, so loading that value again is useless.
///
///     b0: cmp r2, 31; br.eq b1, b2              b0: cmp r2, 31; br.eq b1, b2
///     b1: r2 = imm 31; call f             =>    b1: call f
///
/// Needs: physical registers.  Cost: a short look to either side of each branch.
bool runKnownValue(MachineFunction& function, Context& context);

}  // namespace backend
