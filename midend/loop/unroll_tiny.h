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
/// Needs: counted loops (canonical, with preheaders, tested at the top).
bool unrollTinyLoops(ir::Function& function, Context& context);

}  // namespace midend
