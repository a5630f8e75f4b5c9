#pragma once

namespace ir {
class Function;
}

namespace midend {
struct Context;

/// Replaces two branches in a row that share a way out by one, where one comparison can stand for both: the two ends
/// of a range, bits of one word, or two bounds that a loop does not change.
///
///     if (x > -33 && x < 32) ...          =>     if (x + 32 <= 63, unsigned) ...
///     while (i < n && i < 200) ...        =>     while (i < min(n, 200)) ...
///
/// Cost: one bottom-up sweep.
/// Needs: `simplify`'s canonical form.
bool joinTests(ir::Function& function, Context& context);

}  // namespace midend
