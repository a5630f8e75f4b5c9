#pragma once

namespace ir {
class Module;
}

namespace midend {
struct Context;

/// Gives calls their own copy of a function when they pass a constant that the body would gain much from knowing: a
/// divisor, a function to call, or a value that a branch in a loop tests. `arguments` then puts the constant in.
///
///     call i32 @power(i32 %0, i32 7)      =>     call i32 @power.for(i32 %0, i32 7)
///
/// Only for functions too large to inline and small enough to copy, and a few copies of each.
/// Needs: `simplify`'s canonical form.
bool specialiseFunctions(ir::Module& module, Context& context);

}  // namespace midend
