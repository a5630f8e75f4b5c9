#pragma once

namespace ir {
class Function;
}

namespace midend {
struct Context;

/// Does in the lanes of one vector what straight-line code does alike for neighbouring elements.
///
///     s[0] += p[0] * k; s[1] += p[1] * k;
///     s[2] += p[2] * k; s[3] += p[3] * k;     =>     s[0..3] += p[0..3] * splat(k);
///
/// It starts from stores to neighbouring addresses, or from like values that a loop carries, and follows their operands
/// (block_tree.h). Loads of neighbouring elements become one; lanes that are not alike are gathered, if that still
/// pays. Cost: a bounded window after each store.
/// Needs: `simplify`'s canonical form, and addresses with their shapes.
bool vectorizeBlocks(ir::Function& function, Context& context);

}  // namespace midend
