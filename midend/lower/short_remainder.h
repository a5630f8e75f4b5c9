#pragma once

namespace ir {
class Function;
}

namespace midend {
struct Context;

/// Gives a quick path to `(a + b) % M` where a is already reduced, since the sum then seldom needs a division.
///
///     b is reduced too, or M is huge      =>     0 <= t < 2M ? min(t, t - M) as unsigned : t % M
///     b is small, or invariant            =>     -M < t < M ? t : t % M
///
/// The result is the same for every value: the guess decides only which path is quick. With a modulus near a billion,
/// `(x % M + M) % M` needs no division at all.
/// Needs: `simplify`'s canonical form.
bool shortenRemainders(ir::Function& function, Context& context);

}  // namespace midend
