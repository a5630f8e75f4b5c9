#pragma once

namespace ir {
class Function;
}

namespace midend {
struct Context;

/// Unrolls the small innermost loops that are left: wholly if they are short, else several iterations at a time, with
/// the original loop kept for the rest.
///
///     for (; i < n; ++i) f(i);            =>     for (; i != end; i += 2) { f(i); f(i + 1); }
///                                                for (; i < n; ++i) f(i);
/// Needs: counted loops (canonical, with preheaders, tested at the top).
bool unrollLoops(ir::Function& function, Context& context);

}  // namespace midend
