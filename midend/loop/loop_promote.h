#pragma once

namespace ir {
class Function;
}

namespace midend {
struct Context;

/// Keeps a memory location that a loop writes in a value instead: it is loaded before the loop and stored after it.
///
///     b1: %1 = load i32 @sum                     b0: %0 = load i32 @sum
///         %2 = add i32 %1, %i             =>     b1: %1 = phi i32 b0: %0, b1: %2
///         store @sum, %2                         b2: store @sum, %2
///
/// Every access that may touch it must name it exactly. If the loop might not have stored, and an extra store could
/// fault or be seen by another thread, a flag says whether to store. Takes the outermost loop that it can.
/// Needs: preheaders and single latches, and function effects.
bool promoteInLoops(ir::Function& function, Context& context);

}  // namespace midend
