#include "backend/regalloc/occupancy.h"

#include <algorithm>

namespace backend {

Occupancy::Occupancy(const Allocation& allocation)
    : allocation_(allocation),
      timelines_(Reg::physicalCount, &pool_),
      untouched_(allocation.function.target.convention.preserved) {
  for (Bank bank : {Bank::General, Bank::Vector}) {
    for (Reg reg : allocation.usable[bank]) {
      usable_ |= UnitSet::whole(reg);
      Timeline& timeline = timelines_[reg.id()];
      for (Segment segment : allocation.ranges.of(reg)) {
        timeline.emplace_hint(timeline.end(), segment.end, Holder{segment.start, nullptr});
      }
    }
  }
}

void Occupancy::assign(Interval& interval, Reg reg) {
  interval.assigned = reg;
  for (int part = 0; part < allocation_.classOf(interval).count; ++part) {
    untouched_ -= UnitSet::whole(reg.plus(part));
    for (Segment segment : interval.segments) {
      timelines_[reg.plus(part).id()].emplace(segment.end, Holder{segment.start, &interval});
    }
  }
}

void Occupancy::unassign(Interval& interval) {
  for (int part = 0; part < allocation_.classOf(interval).count; ++part) {
    for (Segment segment : interval.segments) timelines_[interval.assigned.plus(part).id()].erase(segment.end);
  }
  interval.assigned = Reg();
}

bool Occupancy::suits(RegClass regClass, Reg reg) const {
  return reg.isPhysical() && reg.bank() == regClass.bank && reg.number() + regClass.count <= Reg::perBank &&
         usable_.includes(UnitSet::whole(reg, regClass.count));
}

bool Occupancy::survivesCalls(RegClass regClass, Reg reg) const {
  return !allocation_.function.target.convention.clobbered.overlaps(UnitSet::of(reg, regClass.bytes, regClass.count));
}

bool Occupancy::isFree(const Interval& interval, Reg reg) const {
  std::vector<Interval*> none;
  return findConflicts(interval, reg, 0, 0, none);
}

bool Occupancy::findConflicts(const Interval& interval, Reg reg, size_t limit, float maxWeight,
                              std::vector<Interval*>& conflicts) const {
  RegClass regClass = allocation_.classOf(interval);
  if (!suits(regClass, reg) || (interval.crossesCall && !survivesCalls(regClass, reg))) return false;
  for (int part = 0; part < regClass.count; ++part) {
    const Timeline& timeline = timelines_[reg.plus(part).id()];
    auto held = timeline.begin();
    for (Segment segment : interval.segments) {
      if (held == timeline.end()) break;
      if (held->first <= segment.start) held = timeline.upper_bound(segment.start);
      for (auto it = held; it != timeline.end() && it->second.start < segment.end; ++it) {
        Interval* other = it->second.interval;
        if (std::ranges::find(conflicts, other) != conflicts.end()) continue;
        if (other == nullptr || conflicts.size() == limit || other->weight > maxWeight) return false;
        conflicts.push_back(other);
      }
    }
  }
  return true;
}

std::optional<Segment> Occupancy::busyPart(RegClass regClass, Reg reg, Segment within) const {
  Segment busy{within.end, within.start};
  auto include = [&](Position start, Position end) { busy = {std::min(busy.start, start), std::max(busy.end, end)}; };
  if (!survivesCalls(regClass, reg)) {
    std::span<const Position> calls = allocation_.callsIn(within);
    if (!calls.empty()) include(calls.front(), calls.back() + 1);
  }
  for (int part = 0; part < regClass.count; ++part) {
    const Timeline& timeline = timelines_[reg.plus(part).id()];
    auto first = timeline.upper_bound(within.start);
    if (first == timeline.end() || first->second.start >= within.end) continue;
    auto last = first->first >= within.end ? first : timeline.lower_bound(within.end);
    if (last == timeline.end() || last->second.start >= within.end) --last;
    include(std::max(first->second.start, within.start), std::min(last->first, within.end));
  }
  return busy.start < busy.end ? std::optional(busy) : std::nullopt;
}

}  // namespace backend
