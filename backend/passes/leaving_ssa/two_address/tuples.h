#pragma once

namespace backend {

class MachineFunction;
struct Context;

/// The part of the two-address pass that handles register tuples. `tuple` and `insert` become copies to parts, and
/// copies that move neighbouring parts of one tuple into another become one copy.
///
///     %2 = tuple %0, %1   =>   undef %2#0 = copy %0;  %2#1 = copy %1
void lowerTuples(MachineFunction& function, const Context& context);

}  // namespace backend
