#pragma once

namespace backend {

class MachineFunction;
struct Context;

/// Joins two loads, or two stores, of neighbouring addresses into one instruction, on a target that has such pairs.
///
///     x1 = load [x0 + 8]
///     x2 = add x1, 1         =>   x1, x3 = load-pair [x0 + 8]
///     x3 = load [x0 + 16]         x2 = add x1, 1
///
/// One of the two moves to the other, but never across a use of its register or an access that may overlap.
/// Needs: a finished frame.  Cost: a bounded look ahead from each access.
bool runPairAccesses(MachineFunction& function, Context& context);

}  // namespace backend
