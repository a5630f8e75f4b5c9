#pragma once

namespace ir {
class Function;
}

namespace midend {
struct Context;

/// Drops a mask, an extension or any other step that changes only bits which nothing goes on to look at.
///
///     %2 = and i32 %0, 255
///     %3 = add i32 %2, %1                 =>     %3 = add i32 %0, %1
///     %4 = trunc i8 %3                           %4 = trunc i8 %3
///
/// Runs late, since the values that it leaves have wider ranges. What goes round a loop keeps all its bits.
/// Keeps the control-flow graph. Cost: one walk backwards.
/// Needs: `simplify`'s canonical form.
bool dropUndemandedBits(ir::Function& function, Context& context);

}  // namespace midend
