#pragma once

namespace ir {
class Function;
}

namespace midend {
struct Context;

/// Runs an inner loop a strip at a time across the whole outer loop, so that what the strip touches stays in the cache.
///
///     for (i ...)                                for (s = 0; s < n; s += 64)
///       for (j = 0; j < n; ++j)           =>       for (i ...)
///         for (k ...) ... b[k][j];                   for (j = s; j < min(s + 64, n); ++j) for (k ...) ... b[k][j];
///
/// Pays where every outer iteration sweeps the same large matrix, and where the nest reads one array by rows and
/// another by columns. Legal where `interchange` would be.
/// Needs: counted loops, addresses with their shapes, and points-to facts.
bool tileLoops(ir::Function& function, Context& context);

}  // namespace midend
