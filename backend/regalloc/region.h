#pragma once

#include <optional>

#include "backend/regalloc/occupancy.h"

namespace backend {

/// A part of an interval that can have `reg` as things stand.
struct Region {
  Reg reg;
  std::vector<Segment> segments;
  double gain = 0;  ///< In executed loads and stores, against keeping the value in memory between blocks.
  double cost = 0;  ///< Those that remain.
};

/// Spill placement by frequency. For each of a few promising `candidates`, decides at every block boundary whether
/// the value should be in that register or in memory, so that the loads and stores are the fewest: a minimum cut.
///
///     b0: %0 = ...;  br.eq b1, b2        rcx is free in b0, b2 and b3, so they are the region. The value is
///     b1: call @f;  jump b3              stored on the way into b1, and loaded on the way out.
///     b2: ...;  jump b3
///     b3: use %0
///
/// Returns the best region, or none if nothing is gained or the interval is too large to study.
std::optional<Region> findBestRegion(Allocation& allocation, const Occupancy& occupancy, const Interval& interval,
                                     std::span<const Reg> candidates);

}  // namespace backend
