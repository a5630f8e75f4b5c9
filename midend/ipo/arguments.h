#pragma once

namespace ir {
class Module;
}

namespace midend {
struct Context;

/// For a function whose callers are all known, replaces a parameter that always gets the same constant or address, and
/// removes the parameters and the result that nothing uses.
///
///     call i32 @scale(i32 %0, i32 8)      =>     call i32 @scale(i32 %0)      and 8 stands in the body
///
/// Cost: one visit to each call, callers first.
/// Needs: `simplify`'s canonical form.
bool optimiseArguments(ir::Module& module, Context& context);

}  // namespace midend
