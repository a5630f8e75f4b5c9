#pragma once

namespace ir {
class Function;
}

namespace midend {
struct Context;

/// Brings a loop over arrays to the one form that the other loop passes know: a header that only compares a counter.
/// It takes loops that are bounded by a pointer, tested at the bottom, or step their counter in the test.
///
///     while (p < end) *p++ += k;          =>     for (i = 0; i < end - p; ++i) *p++ += k;
///     do *p++ = k; while (--n);           =>     for (i = 0; i < (n - 1) + 1L; ++i) *p++ = k;
///
/// A new counter costs a little, so this is only for innermost loops that might then be vectorised. Each iteration must
/// move on through memory, which shows that a pointer or a 64-bit counter cannot pass its bound and wrap round.
/// Needs: `simplify`'s canonical form, and preheaders and single latches.
bool countLoops(ir::Function& function, Context& context);

}  // namespace midend
