#pragma once

namespace ir {
class Function;
}

namespace midend {
struct Context;

/// Moves the lifetime markers of a local array out of a loop that makes no calls. To the passes that reorder and
/// vectorise loops, a marker is a write of the whole slot in every iteration.
///
///     for (...) { start %s; ...; end %s; }    =>     start %s; for (...) { ... } end %s;
///
/// The slots of one loop then stop sharing stack with each other, so only a few bytes of them are widened.
/// Needs: preheaders and single latches.
bool widenLifetimes(ir::Function& function, Context& context);

}  // namespace midend
