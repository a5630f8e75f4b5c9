#pragma once

namespace backend {
class MachineFunction;
struct Context;

/// Builds the stack frame only on the paths that need it, so that an early exit saves no registers.
///
///     b0: prologue; br.eq out, work             b0: br.eq out, work
///     work: call f; jump out              =>    work: prologue; call f; epilogue; jump out
///     out: epilogue; ret                        out: ret
///
/// The prologue opens a block outside any loop that dominates every use of the frame. The blocks that it dominates
/// have the frame, and every way out of them gets an epilogue. This pass marks the places; the frame pass fills them.
/// Needs: physical registers, and no frame yet.  May add blocks.  Cost: linear.
bool runShrinkWrap(MachineFunction& function, Context& context);

}  // namespace backend
