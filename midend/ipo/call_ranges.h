#pragma once

namespace ir {
class Module;
}

namespace midend {
struct Context;

/// Carries integer ranges through calls: into the parameters of functions whose callers are all known, and out of every
/// function's result.
///
///     call i32 @f(i32 3)
///     call i32 @f(i32 9)                  =>     function i32 @f(i32 range(3, 9) %0) {
///
/// For a function that calls itself, a guess is widened until the body bears it out. Cost: a few range analyses of each
/// function that makes or takes such calls.
/// Needs: `simplify`'s canonical form.
bool inferCallRanges(ir::Module& module, Context& context);

}  // namespace midend
