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
/// Returns the best region, or none if nothing is gained or the interval is too large to study.
std::optional<Region> findBestRegion(Allocation& allocation, const Occupancy& occupancy, const Interval& interval,
                                     std::span<const Reg> candidates);

}  // namespace backend
