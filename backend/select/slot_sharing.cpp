#include "backend/select/slot_sharing.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <optional>
#include <utility>

#include "midend/ir/function.h"

namespace backend {
namespace {

using ir::Op;

/// How many blocks may be visited in all.
constexpr size_t baseBudget = 1'000'000;
constexpr size_t budgetPerBlock = 32;
/// How many groups a slot tries before it starts its own.
constexpr size_t maxGroupsTried = 64;

/// Positions count the blocks and the markers, in the order of the blocks. So a block is a range of them.
struct Segment {
  uint32_t start;
  uint32_t end;  ///< Exclusive.
};

struct Marker {
  uint32_t position;
  const ir::Value* instruction;
};

class Lifetimes {
 public:
  explicit Lifetimes(const ir::Function& function)
      : enteredBy_(function.blocks().size()), budget_(baseBudget + budgetPerBlock * function.blocks().size()) {
    uint32_t position = 0;
    for (const ir::Block* block : function.blocks()) {
      blockStarts_.push_back(position++);
      for (const ir::Value* value : block->instructions()) {
        if (isLifetimeMarker(value->op)) markers_[value->operand(0)->id].push_back({position++, value});
      }
    }
    blockStarts_.push_back(position);
  }

  /// None if the slot has to be taken to live everywhere. Its segments do not overlap.
  std::optional<std::vector<Segment>> of(const ir::Value* slot) {
    auto found = markers_.find(slot->id);
    if (found == markers_.end()) return std::nullopt;
    const std::vector<Marker>& markers = found->second;
    std::vector<Segment> segments;
    std::vector<std::pair<const ir::Block*, uint32_t>> worklist;
    for (const Marker& marker : markers) {
      if (marker.instruction->is(Op::LifetimeStart)) worklist.emplace_back(marker.instruction->block, marker.position);
    }
    if (worklist.empty()) return std::nullopt;
    while (!worklist.empty()) {
      auto [block, start] = worklist.back();
      worklist.pop_back();
      // Any marker ends a segment, since a start has one of its own.
      auto next = std::ranges::upper_bound(markers, start, {}, &Marker::position);
      uint32_t blockEnd = blockStarts_[block->id + 1];
      segments.push_back({start, next == markers.end() ? blockEnd : std::min(next->position, blockEnd)});
      if (segments.back().end != blockEnd) continue;
      for (const ir::Block* successor : block->successors()) {
        if (budget_ == 0) return std::nullopt;
        --budget_;
        if (std::exchange(enteredBy_[successor->id], slot) != slot) {
          worklist.emplace_back(successor, blockStarts_[successor->id]);
        }
      }
    }
    return segments;
  }

 private:
  std::map<uint32_t, std::vector<Marker>> markers_;  ///< By the slot's id, in order.
  std::vector<uint32_t> blockStarts_;
  std::vector<const ir::Value*> enteredBy_;  ///< By block: the last slot found to be live at its top.
  size_t budget_;
};

struct Group {
  uint32_t leader;
  std::map<uint32_t, uint32_t> startsByEnd;

  bool overlaps(Segment segment) const {
    auto next = startsByEnd.upper_bound(segment.start);
    return next != startsByEnd.end() && next->second < segment.end;
  }
};

}  // namespace

std::vector<uint32_t> groupSlots(const ir::Function& function) {
  const auto& slots = function.slots();
  std::vector<uint32_t> leaders(slots.size());
  std::iota(leaders.begin(), leaders.end(), 0);
  // A longjmp may come back into a lifetime that has ended.
  if (slots.size() < 2 || function.callsReturnsTwice()) return leaders;

  std::vector<uint32_t> largestFirst = leaders;
  std::ranges::stable_sort(largestFirst, std::greater(), [&](uint32_t index) { return slots[index]->slotBytes(); });
  Lifetimes lifetimes(function);
  std::vector<Group> groups;
  for (uint32_t index : largestFirst) {
    std::optional<std::vector<Segment>> segments = lifetimes.of(slots[index]);
    if (!segments) continue;
    auto isFree = [&](const Group& group) {
      return std::ranges::none_of(*segments, [&](Segment segment) { return group.overlaps(segment); });
    };
    auto group =
        std::find_if(groups.end() - std::min<ptrdiff_t>(std::ssize(groups), maxGroupsTried), groups.end(), isFree);
    if (group == groups.end()) group = groups.insert(group, {index, {}});
    for (Segment segment : *segments) group->startsByEnd.emplace(segment.end, segment.start);
    leaders[index] = group->leader;
  }
  return leaders;
}

}  // namespace backend
