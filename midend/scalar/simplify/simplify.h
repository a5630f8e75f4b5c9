#pragma once

namespace ir {
class Function;
}

namespace midend {
struct Context;

/// Folds constants and applies algebraic rules, one instruction at a time from a worklist, and erases what is unused.
///
///     %2 = add i32 %1, 3
///     %3 = add i32 %2, -3         =>     %4 = shl i32 %1, 3
///     %4 = mul i32 %3, 8
///
/// The canonical form that later passes rely on: a constant is the right operand; `x - C` is `x + -C`; multiplying by
/// a power of two is a shift; a signed comparison with a constant is strict; a branch never tests a negation.
/// Float rules never change a bit of any result. Keeps the control-flow graph.
/// Cost: each rule looks a bounded way back from its instruction.
/// Needs: variables in SSA values.
bool simplifyInstructions(ir::Function& function, Context& context);

}  // namespace midend
