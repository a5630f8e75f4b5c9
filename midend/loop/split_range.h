#pragma once

namespace ir {
class Function;
}

namespace midend {
struct Context;

/// Cuts a counted loop in two where a comparison of its counter changes its answer, so that neither part needs it.
///
///     for (i = 0; i < n; ++i)                    for (i = 0; i < min(n, k); ++i) A;
///       if (i < k) A; else B;             =>     for (; i < n; ++i) B;
///
/// Also gives a loop of its own to the one iteration in which `a[i] = ...` overwrites an `a[k]` that the loop reads, so
/// that the others can be vectorised; and to the iterations before `i * 60` wraps, so that `ranges` can cancel
/// `i * 60 / 60` in them. For small innermost loops that count up by one.
/// Needs: counted loops, addresses with their shapes, and points-to facts.
bool splitRanges(ir::Function& function, Context& context);

}  // namespace midend
