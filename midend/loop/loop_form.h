#pragma once

#include "midend/analysis/loops.h"

namespace midend {
struct Context;

/// Gives every loop a preheader and a single latch, which the other loop passes look for, and makes its test strict.
///
///     b1: jump b3                                b1: jump b4
///     b2: jump b3         (both back edges) =>   b2: jump b4
///                                                b4: jump b3
///
/// Those passes leave alone a loop that lacks them. The function must be normalised.
/// Needs: variables in SSA values.
bool formLoops(ir::Function& function, Context& context);

inline bool isPrepared(const Loop& loop) {
  return loop.preheader() && loop.latch();
}

}  // namespace midend
