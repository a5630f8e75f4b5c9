#pragma once

namespace ir {
class Function;
}

namespace midend {
struct Context;

/// Replaces a 32-bit division by a value that a loop does not change with a multiplication by a reciprocal, which is
/// computed before the loop.
///
///     for (...) x = a[i] / d;             =>     m = 2^62 / d + sign(d);
///                                                for (...) { h = high half of (4 * a[i]) * m; x = h + (h < 0); }
///
/// Only on targets whose division is slow, and for divisions that every iteration of a long loop does.
/// Needs: preheaders and single latches.
bool replaceInvariantDivisions(ir::Function& function, Context& context);

}  // namespace midend
