#pragma once

namespace ir {
class Function;
}

namespace midend {
struct Context;

/// Replaces an integer that is put together from neighbouring bytes of memory by one load, and one that has another's
/// bytes in the opposite order by a byte swap.
///
///     p[0] << 24 | p[1] << 16 | p[2] << 8 | p[3]    =>    byte-swap (load i32 p)
///
/// It goes by where each byte comes from, not by the shape of the expression. The loads must be in one block, with no
/// write between them. Cost: a bounded search from each OR or sum that has a shift among its operands.
/// Needs: `simplify`'s canonical form.
bool mergeLoads(ir::Function& function, Context& context);

}  // namespace midend
