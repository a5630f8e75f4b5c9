#pragma once

namespace backend {

class MachineFunction;
struct Context;

/// Replaces each `perm`, which names a permutation of lanes in the abstract, with the target's shuffles.
///
///     %1 = perm.4x32 %0, 0x0123   =>   %1 = pshufd.4x32 %0, 27
///
/// Needs: SSA form.  Cost: linear.
bool runLowerPerm(MachineFunction& function, Context& context);

}  // namespace backend
