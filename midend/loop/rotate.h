#pragma once

namespace ir {
class Function;
}

namespace midend {
struct Context;

/// Moves a loop's test from its top to its bottom, so that each iteration takes one branch instead of two.
///
///     while (c) body;                     =>     if (c) do body; while (c);
///
/// Runs late, since the other loop passes look for the test at the top. A long header is left alone, and so is an
/// innermost loop that makes a call in every iteration.
/// Needs: preheaders and single latches.
bool rotateLoops(ir::Function& function, Context& context);

}  // namespace midend
