#pragma once

namespace backend {

class MachineFunction;
struct Context;

/// Marks the topmost block of each innermost loop for alignment, so that the loop spans as few fetch lines as it can.
/// It skips loops that seldom run, and does nothing for a target where alignment does not pay.
///
/// Needs: the final layout.  Cost: linear.
bool alignLoops(MachineFunction& function, Context& context);

}  // namespace backend
