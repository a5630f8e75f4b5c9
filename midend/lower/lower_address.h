#pragma once

namespace ir {
class Function;
}

namespace midend {
struct Context;

/// Takes each address apart into steps that the target's addressing modes can do, with the slowest-changing subscript
/// first, so that `value-number` and `licm` can share and hoist them.
///
///     %4 = address @a + %i * 4000 + (%j + 1) * 4         %5 = address @a + (sext %i * 4000) * 1
///                                                 =>     %4 = address %5 + %j * 4 + 4
///
/// The array's shape is gone afterwards, so this runs after every pass that needs it.
/// Needs: `simplify`'s canonical form.
bool lowerAddresses(ir::Function& function, Context& context);

}  // namespace midend
