#pragma once

namespace ir {
class Function;
}

namespace midend {
struct Context;

/// Gives the addresses that an innermost loop steps through induction variables that the machine can use as they are.
///
///     a[i][k], b[k][j], k += 1            =>     *p, *q, p += 4, q += 4000, until p == end
///
/// Accesses a constant distance apart share one stream. Where the target adds base + index * scale + offset for free,
/// streams share the counter, widened to 64 bits; otherwise most get a pointer. A counter that is then needed only for
/// the test is replaced in it by a pointer, and such a loop is rotated here, while its first test can still be the old
/// one.
/// Needs: counted loops, addresses with their shapes, and points-to facts.
bool reduceStrength(ir::Function& function, Context& context);

}  // namespace midend
