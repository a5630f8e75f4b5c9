#pragma once

namespace ir {
class Module;
}

namespace midend {
struct Context;

/// Under --threads, shares the iterations of a loop among threads, where none of them depends on another.
///
///     for (i = 0; i < n; ++i)           if (n * cost >= threshold && arraysStayApart)
///       a[i] = f(b[i]);          =>       __sinter_parallel(task, {a, b}, n);
///                                       else
///                                         for (i = 0; i < n; ++i) a[i] = f(b[i]);
///
///                                       task({a, b}, first, end): for (i = first; i < end; ++i) a[i] = f(b[i]);
///
/// It takes the outermost such loop of a nest. Later passes tile and vectorise both copies. Each iteration does its
/// own operations in their order, and only integer reductions are regrouped, so no result changes. A sum of remainders
/// counts as one while no term is negative or too large; if a term is, the plain loop runs after all.
///
/// plan.h says what is decided about a loop; outline.h makes the task; stdlib/runtime/threads.c runs it.
/// Needs: counted loops, addresses with their shapes, points-to facts, and lifetimes that are not yet widened.
bool paralleliseLoops(ir::Module& module, Context& context);

}  // namespace midend
