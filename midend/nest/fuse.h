#pragma once

namespace ir {
class Function;
}

namespace midend {
struct Context;

/// Joins two neighbouring loops that count alike and work on the same elements, so that each is fetched once.
///
///     for (i ...) a[i] = x[i] + 1;
///     for (i ...) b[i] = a[i] * 2;        =>     for (i ...) { a[i] = x[i] + 1; b[i] = a[i] * 2; }
///
/// Only for small, straight-line bodies that walk along memory and whose iterations are all independent, so that the
/// joined loop vectorises as well as each did.
/// Needs: counted loops, addresses with their shapes, and points-to facts.
bool fuseLoops(ir::Function& function, Context& context);

}  // namespace midend
