#pragma once

namespace ir {
class Function;
}

namespace midend {
struct Context;

/// Erases every instruction that no side effect depends on, including phis that only feed each other.
///
///     b1: %1 = phi i32 b0: 0, b1: %2
///         %2 = add i32 %1, %0             =>     nothing, if %2 has no other use
///
/// Keeps the control-flow graph. Cost: one marking walk and one sweep.
/// Needs: nothing.
bool removeDeadCode(ir::Function& function, Context& context);

}  // namespace midend
