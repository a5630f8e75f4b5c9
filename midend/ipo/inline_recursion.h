#pragma once

namespace ir {
class Module;
}

namespace midend {
struct Context;

/// Inlines a small function into itself a bounded number of times, so that each call does several levels' work.
///
///     f(n) = n < 1 ? 0 : g(f(n - 1))      =>     f(n) = n < 1 ? 0 : g(n - 1 < 1 ? 0 : g(f(n - 2)))
/// Needs: `simplify`'s canonical form.
bool inlineRecursion(ir::Module& module, Context& context);

}  // namespace midend
