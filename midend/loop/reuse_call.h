#pragma once

namespace ir {
class Function;
}

namespace midend {
struct Context;

/// Keeps the result of a costly call that only reads memory for the next iterations of a loop, until one of them writes
/// something that the call reads.
///
///     while (...) {                              while (...) {
///       if (rare) a[0] = 1;               =>       if (rare) { a[0] = 1; valid = 0; }
///       total += sum(a);                           if (!valid) { kept = sum(a); valid = 1; }
///     }                                            total += kept; }
///
/// The arguments must be invariant, and no such write may run in every iteration.
/// Needs: preheaders and single latches, and function effects.
bool reuseCalls(ir::Function& function, Context& context);

}  // namespace midend
