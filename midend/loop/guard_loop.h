#pragma once

namespace ir {
class Function;
}

namespace midend {
struct Context;

/// Tests once, before a counted loop, whether it runs at all. Inside that test its first iteration is certain, so loads
/// and divisions can be hoisted. `rotate` later makes the loop's own first test the same one, and it folds away.
///
///     while (i < n) ...                   =>     if (i < n) while (i < n) ...
///
/// Only for innermost loops that have something invariant to gain.
/// Needs: counted loops (canonical, with preheaders, tested at the top).
bool guardLoops(ir::Function& function, Context& context);

}  // namespace midend
