#pragma once

namespace ir {
class Function;
}

namespace midend {
struct Context;

/// Where the way into a small block settles the branch at its end, gives that way its own copy of the block, which
/// jumps straight to the right successor.
///
///     b1: jump b3
///     b3: %1 = phi i32 b1: 0, b2: %0      =>     b1: jump b5
///         branch (%1 == 0), b5, b4
///
/// Never copies a loop's header, so loops keep their one entry. Cost: each block is copied at most once for each
/// successor.
/// Needs: `simplify`'s canonical form.
bool threadJumps(ir::Function& function, Context& context);

}  // namespace midend
