#pragma once

#include <map>
#include <optional>

#include "backend/regalloc/allocation.h"

namespace backend {

/// What holds each physical register at each position: an interval, or a value that the code itself puts there.
class Occupancy {
 public:
  explicit Occupancy(const Allocation& allocation);

  void assign(Interval& interval, Reg reg);
  void unassign(Interval& interval);

  /// Whether the allocator may use `reg`, and for a tuple the registers after it.
  bool suits(RegClass regClass, Reg reg) const;
  bool survivesCalls(RegClass regClass, Reg reg) const;
  /// A callee-saved register that nothing has used yet, so that it would add to the prologue.
  bool isUntouchedCalleeSaved(Reg reg) const { return untouched_.has(reg); }

  bool isFree(const Interval& interval, Reg reg) const;
  /// Collects the intervals in the way. Fails if there are more than `limit`, or one weighs more than `maxWeight`, or
  /// something immovable is in the way.
  bool findConflicts(const Interval& interval, Reg reg, size_t limit, float maxWeight,
                     std::vector<Interval*>& conflicts) const;
  /// From the first position in `within` at which `reg` is taken or destroyed, to the last.
  std::optional<Segment> busyPart(RegClass regClass, Reg reg, Segment within) const;

 private:
  struct Holder {
    Position start;
    Interval* interval;  ///< Null for a fixed use.
  };
  using Timeline = std::pmr::map<Position, Holder>;  ///< By end.

  const Allocation& allocation_;
  std::pmr::unsynchronized_pool_resource pool_;
  std::pmr::vector<Timeline> timelines_;
  UnitSet usable_;
  UnitSet untouched_;
};

}  // namespace backend
