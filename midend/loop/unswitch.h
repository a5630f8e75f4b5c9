#pragma once

namespace ir {
class Function;
}

namespace midend {
struct Context;

/// Moves a branch whose condition a loop does not change out of it, by making a copy of the loop for each outcome.
///
///     while (...) { if (c) A; else B; }   =>     if (c) while (...) A; else while (...) B;
///
/// Takes the outermost small loop of each nest, and one condition in each run.
/// Needs: preheaders and single latches, and invariants hoisted.
bool unswitchLoops(ir::Function& function, Context& context);

}  // namespace midend
