#pragma once

namespace ir {
class Function;
}

namespace midend {
struct Context;

/// Replaces a computation by an equal one that dominates it, a load by the value last stored or loaded there, and a
/// call that only reads by an earlier result. Erases a store of what the memory already holds.
///
///     store %p, %1                               store %p, %1
///     %2 = load i32 %p                    =>     %3 = add i32 %1, %0
///     %3 = add i32 %2, %0                        return %3
///     %4 = add i32 %0, %1
///     return %4
///
/// Keeps the control-flow graph. Cost: one walk of the dominator tree, and a bounded search for each load.
/// Needs: variables in SSA values and function effects.
bool numberValues(ir::Function& function, Context& context);

}  // namespace midend
