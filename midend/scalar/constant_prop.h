#pragma once

namespace ir {
class Function;
}

namespace midend {
struct Context;

/// Sparse conditional constant propagation: assumes that no block runs and that every value is constant until shown
/// otherwise, which finds constants that go round loops and that `simplify` cannot see.
///
///     b1: %1 = phi i32 b0: 5, b2: %2
///     b2: %2 = mul i32 %1, 1              =>     every use of %1 and %2 is 5
///
/// Branches are left with constant conditions for `simplify-cfg`.
/// Cost: each value changes state at most twice.
/// Needs: variables in SSA values.
bool propagateConstants(ir::Function& function, Context& context);

}  // namespace midend
