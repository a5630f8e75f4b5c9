#pragma once

namespace backend {
class MachineFunction;
struct Context;

/// Rewrites neighbouring instructions into fewer or cheaper ones. rewrites.h lists the rules.
///
///     %d = add %a, %b; cmp %d, 0; br.eq    =>    %d = add %a, %b (setting the flags); br.eq
///
/// Needs: SSA form.  Keeps the control-flow graph.  Cost: one forward walk; each rule looks a short way.
bool runPeephole(MachineFunction& function, Context& context);

}  // namespace backend
