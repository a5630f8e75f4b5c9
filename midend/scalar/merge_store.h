#pragma once

namespace ir {
class Function;
}

namespace midend {
struct Context;

/// Replaces a run of narrow stores to neighbouring bytes by one, where they store constants or the bytes of one value.
///
///     p[0] = w; p[1] = w >> 8;            =>     store p, trunc i16 w
///
/// Runs late, since a narrow load can no longer be given what was stored. Cost: a bounded window after each store.
/// Needs: `simplify`'s canonical form, and addresses with their shapes.
bool mergeStores(ir::Function& function, Context& context);

}  // namespace midend
