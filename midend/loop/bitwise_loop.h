#pragma once

namespace ir {
class Function;
}

namespace midend {
struct Context;

/// Computes at once what a loop builds bit by bit, as SysY programs must for want of bitwise operators.
///
///     for (i = 0; i < 32; ++i) {
///       if (a % 2 != b % 2) r += p;       =>     if (a >= 0 && b >= 0) r += p * (a ^ b); else the loop
///       a /= 2; b /= 2; p *= 2; }
///
/// It goes by what an iteration does, not by how that is written: it runs the body once for each state of the lowest
/// bits, and so finds the truth table. Without a doubling `p`, the loop counts bits. The loop stays for negative
/// numbers; for the others it starts from its last state.
/// Needs: `simplify`'s canonical form, and preheaders and single latches.
bool replaceBitwiseLoops(ir::Function& function, Context& context);

}  // namespace midend
