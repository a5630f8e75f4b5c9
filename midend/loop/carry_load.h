#pragma once

namespace ir {
class Function;
}

namespace midend {
struct Context;

/// Replaces a load of what the previous iteration stored or loaded by a value carried round the loop.
///
///     for (i = 1; i < n; ++i)                    t = a[0];
///       a[i] = a[i - 1] + x;              =>     for (i = 1; i < n; ++i) a[i] = t = t + x;
///
/// The first value is loaded before the loop, if the loop runs at all. Runs after the vectoriser, which such a value
/// would stop.
/// Needs: counted loops, addresses with their shapes, and points-to facts.
bool carryLoads(ir::Function& function, Context& context);

}  // namespace midend
