#pragma once

namespace ir {
class Function;
}

namespace midend {
struct Context;

/// Joins an address of an address into one, so that an array passed by rows or reached through a struct gets its whole
/// shape back for dependence analysis. `lower-address` takes them apart again.
///
///     %2 = address @a + %0 * 40 of 8
///     %3 = address %2 + %1 * 4            =>     %3 = address @a + %0 * 40 of 8 + %1 * 4
///
/// A subscript loses its extent when a later step could move the access to a neighbouring row.
/// Needs: `simplify`'s canonical form.
bool mergeAddresses(ir::Function& function, Context& context);

}  // namespace midend
