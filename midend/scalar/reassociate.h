#pragma once

namespace ir {
class Function;
}

namespace midend {
struct Context;

/// Regroups integer sums, products and logic: like terms are combined, terms that a loop does not change come first so
/// that they can be hoisted together, and the value carried round a loop comes last so that it waits for the least.
///
///     %3 = add i32 %x, %i                        %3 = add i32 %x, %y       (invariant)
///     %4 = add i32 %3, %y                 =>     %4 = shl i32 %i, 1
///     %5 = add i32 %4, %i                        %5 = add i32 %3, %4
///
/// Never touches floats. Keeps the control-flow graph. Cost: each tree is sorted once.
/// Needs: `simplify`'s canonical form.
bool reassociate(ir::Function& function, Context& context);

}  // namespace midend
