#pragma once

namespace backend {

class MachineFunction;
struct Context;

/// Orders the blocks so that the hottest edges fall through, by joining chains of blocks along the most valuable
/// edges first (Pettis and Hansen). Falling through saves a jump altogether but only makes a branch cheaper, so jumps
/// count for more. That also turns a loop that tests at the top into one that tests at the bottom:
///
///     b1: br.lt b2, b3              jump b1
///     b2: ...;  jump b1    =>   b2: ...
///     b3: ret                   b1: br.lt b2, b3
///
/// Needs: a finished frame.  Cost: sorting the edges.
bool runBlockLayout(MachineFunction& function, Context& context);

}  // namespace backend
