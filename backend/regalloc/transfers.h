#pragma once

#include "backend/regalloc/allocation.h"

namespace backend {

/// Where moves go. At one instruction, the order is: at its gap, just before it, and after it. After a terminator
/// means on the way out: before a plain jump, or else in a new block on the edge.
struct Point {
  static constexpr uint32_t noEdge = UINT32_MAX;
  static constexpr Position justBefore = 1;
  static constexpr Position after = 3;

  Position position;
  uint32_t edgeTo = noEdge;  ///< A block's index.

  bool isAfter() const { return position % positionStep == after; }
  auto operator<=>(const Point&) const = default;  // NOLINT(modernize-use-nullptr): a false alarm.
};

/// A value passes from one interval to another. Null stands for its spill slot.
struct Transfer {
  Point point;
  Reg value;
  const Interval* from;
  const Interval* to;
  double frequency;
};

/// Every transfer that the split values need, in order of their points. A value is stored either wherever it leaves
/// a register changed, or after each definition, whichever runs less often.
std::vector<Transfer> findTransfers(Allocation& allocation);

}  // namespace backend
