#pragma once

namespace ir {
class Function;
}

namespace midend {
struct Context;

/// Gives the stores before and after an inner loop outer loops of their own, where that leaves a perfect nest that
/// `interchange` will improve.
///
///     for (j ...) {                              for (j ...) c[j] = 0;
///       c[j] = 0;                         =>     for (j ...)
///       for (k ...) c[j] += b[k][j]; }             for (k ...) c[j] += b[k][j];
///
/// No later part may touch, in an earlier iteration, what an earlier part touches. Each part is a copy of the whole
/// loop without the other parts.
/// Needs: counted loops, addresses with their shapes, and points-to facts.
bool distributeLoops(ir::Function& function, Context& context);

}  // namespace midend
