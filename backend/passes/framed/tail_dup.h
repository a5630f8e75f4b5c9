#pragma once

namespace backend {
class MachineFunction;
struct Context;

/// Replaces a jump to a short block that ends in a return or a branch by a copy of that block.
///
///     b1: r0 = imm 1; jump b3             b1: r0 = imm 1; ret
///     b2: r0 = imm 2; jump b3       =>    b2: r0 = imm 2; ret
///     b3: ret
///
/// Never copies a loop's header, which would give the loop a second way in.
/// Needs: physical registers.  Cost: linear; each jump grows by a few instructions at most.
bool runTailDup(MachineFunction& function, Context& context);

}  // namespace backend
