#pragma once

namespace ir {
class Function;
}

namespace midend {
struct Context;

/// Removes a load or computation after a join when the ways into it have the value already: all of them, or all but
/// one, which then gets it.
///
///     b1: store %p, %1                           b1: store %p, %1
///     b2: (nothing)                       =>     b2: %3 = load i32 %p
///     b3: %2 = load i32 %p                       b3: %2 = phi i32 b1: %1, b2: %3
///
/// No path gets longer. Cost: bounded searches in each predecessor.
/// Needs: variables in SSA values and function effects.
bool removePartialRedundancy(ir::Function& function, Context& context);

}  // namespace midend
