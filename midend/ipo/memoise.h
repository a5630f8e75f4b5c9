#pragma once

namespace ir {
class Module;
}

namespace midend {
struct Context;

/// Gives a small table of earlier results to a function that writes nothing and calls itself more than once, so that
/// overlapping subproblems are solved once.
///
///     f(n) = f(n - 1) + f(n - 2)          =>     f(n) = table has n ? its result : remember(f(n - 1) + f(n - 2))
///
/// Each entry is stamped. If the function reads memory, every call from outside starts a new stamp, since that memory
/// may have changed. Only for functions that no second thread can reach, and not for recursion that halves its problem
/// or follows links, which has nothing to share.
/// Needs: variables in SSA values and function effects.
bool memoiseFunctions(ir::Module& module, Context& context);

}  // namespace midend
