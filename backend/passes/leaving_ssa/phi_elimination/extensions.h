#pragma once

namespace backend {
class DefUse;
class MachineFunction;
struct Context;

/// Removes each `widen`, which exists only in SSA form. Its promise moves to the producer, whose result becomes 64 bits
/// wide, so that later passes keep and spill the cleared upper half too.
///
///     %1:g32 = add.32 %0, 1     =>   %1:g64/64 = add.32 %0, 1
///     %2:g64 = widen.64 %1           %2:g64 = copy.64 %1
///
/// At -O2 a `zext32` goes the same way, if all its producers, seen through phis, clear the upper half.
void settleExtensions(MachineFunction& function, const DefUse& defUse, const Context& context);

}  // namespace backend
