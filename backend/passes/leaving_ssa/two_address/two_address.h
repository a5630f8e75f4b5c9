#pragma once

namespace backend {

class MachineFunction;
struct Context;

/// Makes each tied input the same register as its result. The fallback is a copy:
///
///     %2 = sub %0, %1   =>   %2 = copy %0;  %2 = sub %2, %1
///
/// Coalescing can remove that copy only if %0 dies here, so at -O2 the pass first tries to arrange that or to avoid the
/// tie (avoid_copies.h). It also turns `tuple` and `insert` into copies to the parts of a tuple (tuples.h).
/// Needs: no phis.  Cost: linear; each move is bounded.
bool runTwoAddress(MachineFunction& function, Context& context);

}  // namespace backend
