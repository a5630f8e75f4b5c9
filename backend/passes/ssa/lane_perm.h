#pragma once

namespace backend {

class MachineFunction;
struct Context;

/// Removes permutations of lanes that cancel out or do not matter, as in a vectorised loop that runs downwards.
///
///     %1 = perm %0, reversed
///     %2 = vadd %1, %splat        =>   %2 = vadd %0, %splat
///     %3 = perm %2, reversed           %3 = copy %2
///
/// A web is a set of vectors joined by lane-wise operations, copies and phis. If its inputs are permuted, the whole
/// web can work in the original order instead: constants are reordered, other inputs get the inverse permutation, and
/// the outputs get the permutation, unless they undo it or, like a sum of all lanes, ignore it. The pass does this
/// when fewer shuffles would then run. It also joins two permutations in a row into one.
/// Needs: SSA form, before `lower-perm`.  Cost: linear.
bool runLanePerm(MachineFunction& function, Context& context);

}  // namespace backend
