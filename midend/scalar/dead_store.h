#pragma once

namespace ir {
class Function;
}

namespace midend {
struct Context;

/// Erases a write that nothing can read: every path overwrites it first, or it is to a slot that is never read again.
///
///     store %p, 1
///     store %p, 2                         =>     store %p, 2
///
/// Keeps the control-flow graph. Cost: a bounded forward search from each write, which never follows a back edge.
/// Needs: variables in SSA values and function effects.
bool removeDeadStores(ir::Function& function, Context& context);

}  // namespace midend
