#pragma once

namespace ir {
class Function;
}

namespace midend {
struct Context;

/// Swaps two nested loops when the outer counter is the one that walks along memory.
///
///     for (j ...) for (i ...) a[i][j]     =>     for (i ...) for (j ...) a[i][j]
///
/// The nest must be perfect and rectangular, carry nothing but integer reductions, and have no dependence that runs
/// forwards in one loop and backwards in the other. `distribute` makes imperfect nests perfect first.
/// Only the counters change places: the blocks stay as they are.
/// Needs: counted loops, addresses with their shapes, and points-to facts.
bool interchangeLoops(ir::Function& function, Context& context);

}  // namespace midend
