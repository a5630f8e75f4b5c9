#pragma once

namespace ir {
class Function;
}

namespace midend {
struct Context;

/// Runs four iterations of an outer loop through one inner loop. That pays where they all update the same elements,
/// which are then loaded and stored once, and where each has a sum of its own, since the four then overlap and share
/// loads.
///
///     for (k ...)                                for (k ...; k += 4)
///       for (j ...) c[j] += a[k] * b[k][j];  =>    for (j ...) c[j] += a[k] * b[k][j], ... c[j] += a[k+3] * b[k+3][j];
///
/// Each element and each sum sees its updates in the old order, so float results stay exact. Legal where the outer
/// iterations are independent, or where `interchange` would be. The original nest stays for the last few iterations.
/// Needs: counted loops, addresses with their shapes, and points-to facts.
bool unrollAndJam(ir::Function& function, Context& context);

}  // namespace midend
