#pragma once

namespace ir {
class Module;
}

namespace midend {
struct Context;

/// For a function whose callers are all known, finds which objects each pointer parameter may point into, and whether
/// it is always apart from the other parameters.
///
///     call void @step(ptr @a, ptr @b)
///     call void @step(ptr @b, ptr @a)     =>     function void @step(ptr distinct within(@a, @b) %0, ...
///
/// Cost: callers first, repeated within a group of recursive functions until nothing changes.
/// Needs: function effects.
bool inferPointsTo(ir::Module& module, Context& context);

}  // namespace midend
