#pragma once

namespace ir {
class Function;
}

namespace midend {
struct Context;

/// Runs several iterations of an outer loop through one inner loop, where they all update the same elements. Each
/// element is then loaded and stored once for all of them.
///
///     for (k ...)                                for (k ...; k += 4)
///       for (j ...) c[j] += a[k] * b[k][j];  =>    for (j ...) c[j] += a[k] * b[k][j], ... c[j] += a[k+3] * b[k+3][j];
///
/// Each element sees its updates in the old order, so float results stay exact. Legal where `interchange` would be.
/// The original nest stays for the last few iterations.
bool unrollAndJam(ir::Function& function, Context& context);

}  // namespace midend
