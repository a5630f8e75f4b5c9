#pragma once

namespace ir {
class Function;
}

namespace midend {
struct Context;

/// Tidies the control-flow graph: folds branches whose outcome is known, joins a block to its only successor, and sends
/// edges past blocks that only jump.
///
///     b0: branch true, b1, b2
///     b1: jump b3                         =>     b0: return %0
///     b3: return %0
///
/// Keeps the empty blocks that lead to a loop's header, since loop passes need a preheader and a single latch.
/// Cost: one sweep for each kind of change, in a bounded number of rounds.
/// Needs: nothing.
bool simplifyCfg(ir::Function& function, Context& context);

}  // namespace midend
