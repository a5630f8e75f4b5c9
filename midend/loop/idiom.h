#pragma once

namespace ir {
class Function;
}

namespace midend {
struct Context;

/// Replaces a loop that only clears or copies a run of memory by one `fill` or `copy`.
///
///     for (i = 0; i < n; ++i) a[i] = 0;   =>     fill @a, 0, n * 4        for n > 0
///
/// A copy needs two different objects. A loop that is known to be short is left for the vectoriser. The emptied loop
/// stays, for `closed-form` to remove. Does nothing under -fno-builtin, or in a module that defines memset, memcpy or
/// memmove, where the call could come back to the same loop.
/// Needs: counted loops, addresses with their shapes, and points-to facts.
bool recogniseIdioms(ir::Function& function, Context& context);

}  // namespace midend
