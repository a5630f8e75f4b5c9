#pragma once

namespace ir {
class Function;
}

namespace midend {
struct Context;

/// Has the code that follows a loop variable's step use its new value instead of the old one, so that the two are never
/// alive together and the loop needs no copy.
///
///     b1: %2 = add i32 %1, -1                    b1: %2 = add i32 %1, -1
///         branch (%1 != 0), b1, b2        =>         branch (%2 != -1), b1, b2
///     b2: %3 = add i32 %1, 5                     b2: %3 = add i32 %2, 6
///
/// Runs after the last `simplify`, which would undo it. Keeps the control-flow graph.
/// Needs: `simplify`'s canonical form.
bool reuseSteps(ir::Function& function, Context& context);

}  // namespace midend
