#pragma once

namespace ir {
class Function;
}

namespace midend {
struct Context;

/// Does once what the arms of a branch all do: equal computations and loads at their starts move above the branch, and
/// stores to one address at their ends move below the join. Loads of two members of one struct become
/// one. What is left is often fit for `if-convert`.
///
///     b1: store %p, 1                            b3: %1 = phi i32 b1: 1, b2: %0
///     b2: store %p, %0                    =>         store %p, %1
///     b3: ...
///
/// Cost: a bounded window at each end of each arm.
/// Needs: variables in SSA values.
bool mergeArms(ir::Function& function, Context& context);

}  // namespace midend
