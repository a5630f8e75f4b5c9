#pragma once

namespace backend {
class MachineFunction;
struct Context;

/// Moves an instruction down to a block that dominates all its uses and runs less often, so that the other paths
/// stop paying for it. Where the place to go is an edge, the edge gets a block.
///
///     b0: %2 = mul %0, %1               b0: br.eq b1, b2
///         br.eq b1, b2            =>    b1: %2 = mul %0, %1
///     b1: ret %2                            ret %2
///
/// It also folds additions into the addresses and arguments that use them, and moves constants back into a loop that
/// is short of registers. Never moves a load past a store that may write its bytes.
/// Needs: SSA form.  Cost: a bottom-up walk, and another after each of a few rounds of edge splitting.
bool runMachineSink(MachineFunction& function, Context& context);

}  // namespace backend
