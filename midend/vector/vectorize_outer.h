#pragma once

namespace ir {
class Function;
}

namespace midend {
struct Context;

/// Does what `vectorize` does to an outer loop, where the innermost loop inside it cannot be vectorised. The inner
/// loops then run once for all the lanes.
///
///     for (j ...)                                for (j ...; j += 8)
///       for (k ...) s[j] += b[k][j];      =>       for (k ...) s[j..j+7] += b[k][j..j+7];
///
/// It runs before `vectorize`, while the inner loops are still unguarded.
/// Needs: counted loops, addresses with their shapes, and points-to facts.
bool vectorizeOuterLoops(ir::Function& function, Context& context);

}  // namespace midend
