#pragma once

namespace backend {

class MachineFunction;
struct Context;

/// Makes each two-way branch fall through where it can, and routes it through a jump where its destination may be too
/// far for a conditional branch.
///
///     b0: br.eq b9, b1   =>   b0: br.ne b2, b1
///     b1: ...                 b1: jump b10
///                             b2: ...
///
/// Needs: the final form and layout.  Cost: linear for each round; a round only adds jumps, and few are needed.
bool runRelaxBranches(MachineFunction& function, Context& context);

}  // namespace backend
