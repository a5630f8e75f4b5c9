#pragma once

namespace backend {
class MachineFunction;
struct Context;

/// Moves work that is the same on every iteration to the loop's preheader, while there are registers to hold it.
///
///     pre:  jump loop                         pre:  %k = imm 0x5DEECE66D; jump loop
///     loop: %k = imm 0x5DEECE66D        =>    loop: %h = mul %g, %k
///           %h = mul %g, %k
///
/// Inner loops go first, so that the hottest code has the first claim on registers. An instruction that can trap
/// moves only if it is certain to run, and a load only if nothing in the loop may write its bytes.
/// Needs: SSA form.  Adds preheaders.  Cost: each block is scanned once for every loop around it.
bool runMachineLicm(MachineFunction& function, Context& context);

}  // namespace backend
