#pragma once

namespace backend {

class MachineFunction;
struct Context;

/// Leaves SSA form. Each phi gets a register of its own, which every predecessor sets, so the phis of one block never
/// disturb each other. Coalescing later removes most of the copies.
///
///     b1: jump b3                               b1: %9 = copy %1;  jump b3
///     b2: jump b3                          =>   b2: %9 = copy %2;  jump b3
///     b3: %3 = phi %1 from b1, %2 from b2       b3: %3 = copy %9
///
/// At -O2 it first splits the critical edges into phis, other than back edges, and delays the step of a loop variable
/// until the old value's last use, so that both can share a register.
/// It also removes each `widen` (extensions.h), and reorders a large function's blocks (linear_order.h).
/// Needs: SSA form.  Cost: linear.
bool runPhiElimination(MachineFunction& function, Context& context);

}  // namespace backend
