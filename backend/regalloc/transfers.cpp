#include "backend/regalloc/transfers.h"

#include <algorithm>

namespace backend {
namespace {

/// A segment of a value's live range that is spent in a register.
struct Stay {
  Segment segment;
  const Interval* interval;
};

/// Finds the transfers of one value. It looks only around the stays, so the time follows the number of physical
/// registers and not the number of spilled values.
class TransferFinder {
 public:
  TransferFinder(Allocation& allocation, Reg value, std::span<const Stay> stays, std::vector<bool>& isChanged)
      : allocation_(allocation), ranges_(allocation.ranges), value_(value), stays_(stays), isChanged_(isChanged) {}

  void appendTo(std::vector<Transfer>& all) {
    for (const Stay& stay : stays_) {
      findWithinBlocks(stay);
      findOnEdges(stay);
    }
    all.insert(all.end(), arrivals_.begin(), arrivals_.end());
    if (allocation_[value_].constant != nullptr) return;

    // An interval that is only ever loaded, and never written, still agrees with the slot.
    for (const Transfer& arrival : arrivals_) {
      if (arrival.from != nullptr) isChanged_[arrival.to->id] = true;
    }
    for (const Occurrence& occurrence : allocation_[value_].occurrences) {
      if (occurrence.writes && occurrence.owner != nullptr) isChanged_[occurrence.owner->id] = true;
    }
    std::erase_if(departures_, [&](const Transfer& departure) { return !isChanged_[departure.from->id]; });
    std::vector<Transfer> early = storesAfterDefinitions();
    const std::vector<Transfer>& stores = costOf(early) <= costOf(departures_) ? early : departures_;
    all.insert(all.end(), stores.begin(), stores.end());
  }

 private:
  static double costOf(const std::vector<Transfer>& transfers) {
    double cost = 0;
    for (const Transfer& transfer : transfers) cost += transfer.frequency;
    return cost;
  }

  bool isLiveAt(Position position) const { return segmentAt(ranges_.of(value_), position) != nullptr; }

  const Stay* stayAt(Position position) const {
    auto found = std::ranges::upper_bound(stays_, position, {}, [](const Stay& stay) { return stay.segment.end; });
    return found != stays_.end() && found->segment.start <= position ? &*found : nullptr;
  }

  const Interval* holderAt(Position position) const {
    const Stay* stay = stayAt(position);
    return stay != nullptr ? stay->interval : nullptr;
  }

  void add(Point point, const Interval* from, const Interval* to, double frequency) {
    if (from != to) (to != nullptr ? arrivals_ : departures_).push_back({point, value_, from, to, frequency});
  }

  /// A stay that starts at a gap, and not at a definition, needs an arrival. One that ends with the value still needed
  /// and in no other register needs a departure.
  void findWithinBlocks(const Stay& stay) {
    auto [start, end] = stay.segment;
    auto frequencyAt = [&](Position position) { return allocation_.flow.frequency(ranges_.blockAt(position)); };
    if (start == gapAtOrBefore(start) && !ranges_.isBlockBoundary(start)) {
      add({start}, holderAt(start - 1), stay.interval, frequencyAt(start));
    }
    if (ranges_.isBlockBoundary(end) || !isLiveAt(end) || holderAt(end) != nullptr) return;
    Position gap = gapAtOrBefore(end);
    add({end == gap ? gap : gap + Point::justBefore}, stay.interval, nullptr, frequencyAt(end));
  }

  /// The same for each edge into or out of a block whose top or bottom the stay covers.
  void findOnEdges(const Stay& stay) {
    for (uint32_t index = ranges_.blockAt(stay.segment.start)->index;
         index <= ranges_.blockAt(stay.segment.end - 1)->index; ++index) {
      const Block* block = allocation_.function.blocks[index];
      if (ranges_.startOf(block) >= stay.segment.start) {
        for (const Block* predecessor : block->predecessors) {
          add(pointOn(predecessor, block), holderAt(ranges_.endOf(predecessor) - 1), stay.interval, 0);
        }
      }
      for (size_t edge = 0; ranges_.endOf(block) <= stay.segment.end && edge < block->successors.size(); ++edge) {
        Position top = ranges_.startOf(block->successors[edge]);
        if (!isLiveAt(top) || holderAt(top) != nullptr) continue;
        add(pointOn(block, block->successors[edge]), stay.interval, nullptr,
            allocation_.flow.edgeFrequency(block, edge));
      }
    }
  }

  Point pointOn(const Block* from, const Block* to) const {
    if (to->predecessors.size() == 1) return {ranges_.startOf(to)};
    return {from->terminator()->position + Point::after, from->terminator()->is(op::Jump) ? Point::noEdge : to->index};
  }

  /// Leaves out a definition whose value is dead, or is overwritten before it leaves its register.
  std::vector<Transfer> storesAfterDefinitions() const {
    std::vector<Transfer> stores;
    std::span<const Occurrence> occurrences = allocation_[value_].occurrences;
    for (size_t index = 0; index < occurrences.size(); ++index) {
      const Occurrence& definition = occurrences[index];
      Position after = definition.position() + Point::after;
      if (!definition.writes || definition.owner == nullptr || !isLiveAt(after)) continue;
      const Occurrence* next = index + 1 < occurrences.size() ? &occurrences[index + 1] : nullptr;
      bool isOverwritten = next != nullptr && next->writes &&
                           next->instruction->block() == definition.instruction->block() &&
                           stayAt(next->position()) == stayAt(after);
      if (!isOverwritten) stores.push_back({{after}, value_, definition.owner, nullptr, definition.frequency});
    }
    return stores;
  }

  Allocation& allocation_;
  const LiveRanges& ranges_;
  Reg value_;
  std::span<const Stay> stays_;
  std::vector<bool>& isChanged_;  ///< By interval.
  std::vector<Transfer> arrivals_;
  std::vector<Transfer> departures_;
};

}  // namespace

std::vector<Transfer> findTransfers(Allocation& allocation) {
  std::vector<Stay> stays;
  for (const Interval& interval : allocation.intervals) {
    if (!interval.assigned || !allocation[interval.reg].isSplit) continue;
    for (Segment segment : interval.segments) stays.push_back({segment, &interval});
  }
  std::ranges::sort(stays, {}, [](const Stay& stay) { return std::pair(stay.interval->reg, stay.segment.start); });

  std::vector<Transfer> transfers;
  std::vector<bool> isChanged(allocation.intervals.size());
  for (auto first = stays.begin(); first != stays.end();) {
    Reg value = first->interval->reg;
    auto last = std::find_if(first, stays.end(), [&](const Stay& stay) { return stay.interval->reg != value; });
    TransferFinder(allocation, value, {first, last}, isChanged).appendTo(transfers);
    first = last;
  }
  std::ranges::stable_sort(transfers, {}, &Transfer::point);
  return transfers;
}

}  // namespace backend
