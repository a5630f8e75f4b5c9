#pragma once

namespace backend {

class MachineFunction;
struct Context;

/// Drops the instructions that stand for no code, and lets the target replace its other pseudo-instructions.
///
///     x0 = imm.32 0x12345678   =>   x0 = imm.32 0x5678;  x0 = movk.32 x0, 0x1234, 16
///
/// Needs: a finished frame.  Cost: linear.
bool runExpand(MachineFunction& function, Context& context);

}  // namespace backend
