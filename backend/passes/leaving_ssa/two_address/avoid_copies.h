#pragma once

namespace backend {
class MachineFunction;
struct Context;

/// The part of the two-address pass that runs only at -O2. Where a tied input outlives its instruction, and so would
/// need a copy, it tries these:
///
///     commute:        %2 = add %0, %1; use %0        =>  %2 = add %1, %0; use %0
///     three-address:  %2 = add %0, 8; use %0         =>  %2 = lea [%0 + 8]; use %0
///     sink-tied:      %2 = sar %0, 2; use %0         =>  use %0; %2 = sar %0, 2
///     hoist-kill:     the same order, reached by moving the use up
///     unfold-load:    %2 = and %0, [%1]; use %0      =>  %3 = load [%1]; %2 = and %3, %0; use %0
void avoidTiedCopies(MachineFunction& function, const Context& context);

}  // namespace backend
