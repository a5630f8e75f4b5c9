#pragma once

namespace support {
class CycleForest;
}

namespace backend {

class Block;
class MachineFunction;
struct Context;

/// List scheduling for a processor that issues two instructions a cycle, in order. In loops, and in long blocks
/// without calls, it fills the wait for a slow result with independent work, starting the longest chains first.
///
///     x1 = load [x0]           x1 = load [x0]
///     x1 = add x1, 1     =>    x2 = load [x0 + 64]
///     x2 = load [x0 + 64]      x1 = add x1, 1
///
/// Does nothing for a processor that reorders instructions itself.
/// Needs: the final form.  Cost: quadratic within a window of bounded size, so linear in all.
bool runSchedule(MachineFunction& function, Context& context);

/// The allocator spreads the values of such a block over its registers, which leaves them free to move.
bool isWorthScheduling(const support::CycleForest& cycles, const Block* block);

}  // namespace backend
