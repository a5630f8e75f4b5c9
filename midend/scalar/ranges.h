#pragma once

namespace ir {
class Function;
}

namespace midend {
struct Context;

/// Uses value ranges and the branches above an instruction to settle comparisons, and to choose cheaper operations.
///
///     b0: branch (%0 > 0), b1, b2
///     b1: %1 = sdiv i32 %0, 8             =>     b1: %1 = udiv i32 %0, 8
///         %2 = icmp ne i1 %0, 0                      true
///
/// Also drops remainders that change nothing, cancels a multiplication that cannot overflow against a division, and
/// makes a signed division a shift where a test has shown that it is exact. A switch whose cases cover its
/// operand loses its default.
/// Needs: `simplify`'s canonical form.
bool applyRanges(ir::Function& function, Context& context);

}  // namespace midend
