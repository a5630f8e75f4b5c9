#pragma once

namespace ir {
class Function;
}

namespace midend {
struct Context;

/// Moves to a loop's preheader what gives the same result in every iteration.
///
///     b1: %2 = mul i32 %0, %1                    b0: %2 = mul i32 %0, %1
///         %3 = add i32 %i, %2             =>     b1: %3 = add i32 %i, %2
///
/// A load or a call that only reads must be untouched by the loop's writes. Whatever may trap must be certain to run
/// in the first iteration. Stops once the loop keeps far more values alive than there are registers.
/// Keeps the control-flow graph. Cost: each instruction is visited once for each loop it leaves.
/// Needs: preheaders and single latches, and function effects.
bool runLicm(ir::Function& function, Context& context);

}  // namespace midend
