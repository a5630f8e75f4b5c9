#pragma once

namespace backend {
class MachineFunction;
struct Context;

/// When setjmp returns for the second time, the code after it has run already, and may have reused any spill slot.
/// So each value that lives across such a call waits in a slot that nothing else writes:
///
///                                   store [slot4], %1
///     call-twice @setjmp      =>    call @setjmp
///     ... %1 ...                    %1 = load [slot4]
///
/// It comes after every pass that moves or joins virtual registers, so they need not know about setjmp.
/// Needs: tied form.  Cost: liveness, in a function that has such a call.
bool runReturnsTwice(MachineFunction& function, Context& context);

}  // namespace backend
