#pragma once

namespace backend {

class MachineFunction;
struct Context;

/// Turns a call whose result is returned at once into a jump, so that the callee returns straight to our caller.
///
///     call @f defs(rax/32)
///     %1 = copy rax            =>   tail-call @f
///     rax = copy %1;  ret
///
/// Never in a function that passes arguments on the stack, or takes the address of one of its slots: the frame is gone
/// by the time the callee runs.
/// Needs: SSA form.  Cost: one short walk from each block's last call.
bool runSiblingCall(MachineFunction& function, Context& context);

}  // namespace backend
