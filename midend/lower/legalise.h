#pragma once

namespace ir {
class Function;
}

namespace midend {
struct Context;

/// Rewrites each vector operation that the target cannot select, so that no pass, and no choice of passes, can make a
/// program fail to compile. A division by a constant is expanded; anything else is done one lane at a time.
///
///     %2 = mul i64x2 %0, %1               =>     %2 = insert (insert 0, %0[0] * %1[0], 0), %0[1] * %1[1], 1
///
/// The one mandatory SSA pass. The vectoriser asks the target first, so this seldom has work to do.
/// A vector that is wider than the target's registers stays, and selection refuses it: no pass makes one.
/// Needs: nothing.
bool legaliseVectors(ir::Function& function, Context& context);

}  // namespace midend
