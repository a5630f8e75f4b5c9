#pragma once

namespace backend {
class MachineFunction;
struct Context;

/// Moves a copy into the only successor that needs its result. An argument that outlives a call is copied to a
/// callee-saved register on entry; sinking that copy lets shrink-wrapping keep the frame off an early exit.
///
///     b0: rbx = copy rsi; test rdi, rdi         b0: test rdi, rdi; br.eq out, work
///         br.eq out, work                 =>    work: rbx = copy rsi
///
/// Needs: physical registers.  Keeps the control-flow graph.  Cost: one upward walk of each block.
bool runPostraSink(MachineFunction& function, Context& context);

}  // namespace backend
