#pragma once

#include "midend/loop/building.h"

/// What `unroll` and `unroll-tiny` share. Their limits on size are the body's cost times the number of copies.
namespace midend {

struct Body {
  uint64_t cost = 0;
  bool hasCall = false;
  bool hasVectors = false;
};

Body measureBody(const CountedLoop& counted);

std::vector<CountedLoop> innermostCountedLoops(const Loops& loops);

/// Gives the header's phis these values to start with, in order, and closes the prologue.
void resumeWith(const Loop& loop, std::span<ir::Value* const> values, Prologue& prologue);

/// Replaces the loop by a copy of its body for each iteration.
void unrollWholly(const CountedLoop& counted, uint64_t trips);

}  // namespace midend
