#pragma once

namespace ir {
class Module;
}

namespace midend {
struct Context;

/// Replaces calls by the callee's body: where the callee is small, by a limit that rises inside loops and with constant
/// arguments, and where it is the only call there is.
///
///     %1 = call i32 @twice(i32 %0)        =>     %1 = add i32 %0, %0
///
/// Small callees go in callees first. Only-calls go in callers first, so that a long chain is copied once, not once for
/// each link. A function that calls itself stays, and no caller outgrows a limit on code or stack.
/// Needs: `simplify`'s canonical form.
bool inlineFunctions(ir::Module& module, Context& context);

}  // namespace midend
