#pragma once

namespace backend {

class MachineFunction;
struct Context;

/// Gives the two ends of a copy one virtual register, where they never need to hold different values at once.
/// The hottest copies go first. A copy of a cheap constant becomes that constant instead.
///
///     %2 = copy %0
///     %2 = add %2, 1    =>   %0 = add %0, 1
///     %3 = copy %2
///
/// Needs: tied form.  Cost: n log n, since the smaller live range is merged into the larger.
bool runCoalesce(MachineFunction& function, Context& context);

}  // namespace backend
