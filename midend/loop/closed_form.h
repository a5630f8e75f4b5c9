#pragma once

namespace ir {
class Function;
}

namespace midend {
struct Context;

/// Computes directly what a counted loop leaves in its variables, and removes a loop that then has nothing to do.
///
///     for (i = 0; i < n; ++i) s += i;     =>     s += n * (n - 1) / 2        for n > 0
///
/// Knows counters, also modulo a constant, sums of counters, flags that any iteration sets, and repeated shifts.
/// A loop that only computes, and whose results each iteration overwrites, runs only its last one.
/// A loop that may never end stays.
/// Needs: counted loops (canonical, with preheaders, tested at the top).
bool computeClosedForms(ir::Function& function, Context& context);

}  // namespace midend
