#pragma once

namespace backend {

class MachineFunction;
struct Context;

/// Marks the topmost block of each innermost loop for alignment, so that the loop spans as few fetch lines as it can.
/// It skips loops that are long, make calls or seldom go round, and targets where alignment does not pay.
///
///     b1: ...;  br.lt b1, b2     =>     b1: aligned ...;  br.lt b1, b2
///
/// Needs: the final layout.  Cost: linear.
bool runLoopAlign(MachineFunction& function, Context& context);

}  // namespace backend
