#pragma once

namespace ir {
class Function;
}

namespace midend {
struct Context;

/// Carries a 32-bit subscript round a loop in 64 bits, and a byte or a short as wide as it is used, where extending it
/// at its sources is free.
///
///     b1: %1 = phi i32 b0: %0, b1: %4            b1: %1 = phi i64 b0: zext %0, b1: zext %4
///         %2 = zext i64 %1                =>
///         %4 = load i32 @next + %2 * 4               %4 = load i32 @next + %1 * 4
///
/// A load extends either way for free, and 32-bit arithmetic clears the upper half. `strength-reduce` has already
/// widened the counters that it understands; this takes links, and counters with no fixed step.
/// Needs: `simplify`'s canonical form.
bool widenPhis(ir::Function& function, Context& context);

}  // namespace midend
