#pragma once

namespace backend {

class MachineFunction;
struct Context;

/// Folds the step of a pointer into an access through it, on a target with pre- and post-indexed addressing.
///
///     x1 = load [x0]                x1 = load [x0 + 8] post
///     store [x0 + 4], x2     =>     store [x0 + -4], x2
///     x0 = add x0, 8
///
/// In effect the step moves to the access, so other accesses in between have their offsets adjusted, and any other
/// use of the pointer is a barrier.
/// Needs: a finished frame.  Cost: a bounded look each way from each step.
bool runIndexAccesses(MachineFunction& function, Context& context);

}  // namespace backend
