#pragma once

namespace backend {
class MachineFunction;
struct Context;

/// Gives blocks that end alike one copy of their common end, as the error exits of a function can share an epilogue.
///
///     b1: r0 = imm 1; pop r3; ret           b1: r0 = imm 1; jump b3
///     b2: r0 = imm 2; pop r3; ret     =>    b2: r0 = imm 2; jump b3
///                                           b3: pop r3; ret
///
/// Only rare paths gain a jump. Calls stay apart, so that a backtrace can tell them from each other.
/// Needs: a finished frame.  Cost: each block is compared with a bounded number of others.
bool runTailMerge(MachineFunction& function, Context& context);

}  // namespace backend
