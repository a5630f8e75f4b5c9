#pragma once

namespace ir {
class Function;
}

namespace midend {
struct Context;

/// Replaces a loop by a copy of its body for each iteration, where it has only a few, or where that makes every
/// write to a local array one at a constant subscript.
///
///     for (i = 0; i < 3; ++i) f(i);       =>     f(0); f(1); f(2);
///
/// Runs before the vectoriser, and so leaves it the loops that could fill a vector.
bool unrollTinyLoops(ir::Function& function, Context& context);

/// Unrolls the small innermost loops that are left: wholly if they are short, else several iterations at a time, with
/// the original loop kept for the rest.
///
///     for (; i < n; ++i) f(i);            =>     for (; i != end; i += 2) { f(i); f(i + 1); }
///                                                for (; i < n; ++i) f(i);
bool unrollLoops(ir::Function& function, Context& context);

}  // namespace midend
