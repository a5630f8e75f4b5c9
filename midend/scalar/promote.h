#pragma once

namespace ir {
class Function;
}

namespace midend {
struct Context;

/// Keeps variables in SSA values instead of stack slots. A struct or array whose every access is at a constant offset
/// is first cut into one variable for each field.
///
///     store %s0, %1                      b1: %3 = add i32 %1, 1
///     %2 = load i32 %s0           =>
///     %3 = add i32 %2, 1
///
/// Leaves a slot whose address is passed on, indexed by a variable, or accessed as volatile or atomic.
/// Cost: one walk of the dominator tree, and the frontiers of each variable's stores within its scope.
/// Needs: nothing.
bool promoteSlots(ir::Function& function, Context& context);

}  // namespace midend
