#pragma once

namespace ir {
class Function;
}

namespace midend {
struct Context;

/// Does several iterations of a loop at once, one in each lane of a vector.
///
///     for (i = 0; i < n; ++i)                    for (i = 0; i != (n & -8); i += 8)
///       a[i] = b[i] + x;                  =>       a[i..i+7] = b[i..i+7] + splat(x);
///                                                for (; i < n; ++i) a[i] = b[i] + x;
///
/// Each lane does its own iteration's operations in their order, so float results are exact; only integer reductions
/// are regrouped. Branches become selects. The original loop stays, for the last iterations and for when a run-time
/// check fails.
///
/// plan.h says what is decided about a loop, and the files beside it decide each part; widen.h builds the code.
/// Needs: counted loops, addresses with their shapes, and points-to facts.
bool vectorizeLoops(ir::Function& function, Context& context);

}  // namespace midend
