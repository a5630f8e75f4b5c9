#pragma once

namespace ir {
class Function;
}

namespace midend {
struct Context;

/// Replaces a branch round a few cheap instructions by selects, and two short tests in a row by one.
///
///     b0: branch %c, b1, b2                      b0: %2 = add i32 %0, %1
///     b1: %2 = add i32 %0, %1             =>         %3 = select i32 %c, %2, %0
///     b2: %3 = phi i32 b0: %0, b1: %2
///
/// Both arms then always run, so they must be safe to speculate and cost less than a mispredicted branch would.
/// Branches with a hint, and those that leave a loop, stay. Cost: one bottom-up sweep.
/// Needs: `simplify`'s canonical form.
bool convertIfs(ir::Function& function, Context& context);

}  // namespace midend
