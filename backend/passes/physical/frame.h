#pragma once

namespace backend {

class MachineFunction;
struct Context;

/// Gives each slot its place on the stack, saves the callee-saved registers that the function writes, and adds the
/// prologue and the epilogues: where the blocks ask for them, or else at the entry and before each return.
///
///                                      push rbx;  rsp = sub rsp, 16
///     rbx = load [slot0];  ret    =>   rbx = load [rsp]
///                                      rsp = add rsp, 16;  rbx = pop;  ret
///
/// From the stack pointer upwards come outgoing arguments, then slots from small to large, so most offsets are short.
/// A function that moves its stack pointer reaches them from above, by the frame pointer, and has the opposite order.
/// Needs: physical registers.  Cost: linear.
bool runFrame(MachineFunction& function, Context& context);

}  // namespace backend
