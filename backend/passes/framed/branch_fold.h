#pragma once

namespace backend {
class MachineFunction;
struct Context;

/// Tidies the control flow that earlier passes left: skips blocks that only jump, turns a branch with one target into
/// a jump, moves a tail that all predecessors share into their successor, and joins a block to its only predecessor.
///
///     b0: br.eq b1, b2
///     b1: jump b3                 =>    b0: br.eq b3, b2
///
/// Needs: physical registers.  Cost: linear.
bool runBranchFold(MachineFunction& function, Context& context);

}  // namespace backend
