#pragma once

namespace backend {

class MachineFunction;
struct Context;

/// The register allocator of -O2: priority-based and greedy, with live-range splitting.
///
/// Long intervals go first, and take a free register, preferably the one at the other end of a copy. If none is free,
/// an interval evicts others that are used less densely. Failing that it waits until the rest are placed, and is split:
/// into the region where some register is still free (region.h), then around loops, blocks and calls (isolate.h).
/// The pieces join the queue. At the end, rewrite.h adds the moves, spills and reloads between them.
///
///     %0 = copy rsi                  br.eq b2, b1
///     br.eq b2, b1            =>     b1: store [slot0], rsi;  call @work;  rsi = load [slot0]
///     b1: call @work                 b2: rax = copy rsi
///     b2: rax = copy %0
///
/// Needs: tied form.  May split critical edges.  Cost: n log n, plus a budget for splitting that is linear.
bool runRegalloc(MachineFunction& function, Context& context);

}  // namespace backend
