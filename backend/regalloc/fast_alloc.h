#pragma once

namespace backend {

class MachineFunction;
struct Context;

/// The register allocator of -O0. It takes one block at a time, from the bottom up; values cross blocks in slots.
///
///     b0: %0 = copy rdi            b0: store [slot0], rdi
///         jump b1           =>         jump b1
///     b1: rax = copy %0            b1: rax = load [slot0]
///
/// Going upwards, a use takes a register, preferring the one at the other end of a copy, and the definition frees it.
/// A value that loses its register is reloaded below that point, and stored after its definition.
/// Needs: tied form.  Cost: linear.
bool runFastAlloc(MachineFunction& function, Context& context);

}  // namespace backend
