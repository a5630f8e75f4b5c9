#include "backend/regalloc/regalloc.h"

#include <algorithm>
#include <queue>
#include <tuple>

#include "backend/passes/framed/schedule.h"
#include "backend/regalloc/checker.h"
#include "backend/regalloc/isolate.h"
#include "backend/regalloc/region.h"
#include "backend/regalloc/rewrite.h"
#include "backend/regalloc/spill_code.h"
#include "support/errors.h"

namespace backend {
namespace {

using Stage = Interval::Stage;

constexpr size_t maxEvicted = 12;
constexpr unsigned maxRegionSplits = 3;
/// A constant that is used no more often than this is rebuilt rather than given a new callee-saved register.
constexpr float rarelyUsed = 3.5;
/// Calls that together run no more often than this may be worth saving a value around.
constexpr double rarelyCalled = 0.55;
/// A use that runs this much more often than those calls is also reached without them.
constexpr double joinFactor = 1.25;

struct Hint {
  Reg reg;
  float frequency;
};

/// An interval's turn in the queue. The greatest goes first.
struct Priority {
  enum class Rank : uint8_t {
    Waiting,
    Local,       ///< Within one block. These go in program order, which colours a straight line best.
    Global,      ///< These go longest first, as do the others.
    WantsFixed,  ///< Copied to or from a particular register.
  };

  Rank rank;
  int64_t urgency;  ///< Within the rank.
  uint32_t interval;

  /// Of equals, the older interval goes first.
  bool operator<(const Priority& other) const {
    return std::tie(rank, urgency, other.interval) < std::tie(other.rank, other.urgency, interval);
  }
};

class GreedyAllocator {
 public:
  explicit GreedyAllocator(Allocation& allocation)
      : allocation_(allocation), context_(allocation.context), occupancy_(allocation) {}

  void run() {
    for (Interval& interval : allocation_.intervals) enqueue(interval);
    while (!queue_.empty()) {
      Interval& interval = allocation_.intervals[queue_.top().interval];
      queue_.pop();
      place(interval);
    }
    for (Interval& interval : allocation_.intervals) {
      if (interval.assigned) followHints(interval);
    }
  }

 private:
  bool isLocal(const Interval& interval) const {
    return allocation_.ranges.blockAt(interval.segments.front().start) ==
           allocation_.ranges.blockAt(interval.segments.back().end - 1);
  }

  Priority::Rank rankOf(const Interval& interval) const {
    using enum Priority::Rank;
    if (interval.stage == Stage::Waiting) return Waiting;
    auto isFixedCopy = [](const Occurrence* use) { return use->instruction->is(op::Copy) && use->partner == nullptr; };
    if (std::ranges::any_of(interval.occurrences, isFixedCopy)) return WantsFixed;
    return interval.stage == Stage::New && isLocal(interval) ? Local : Global;
  }

  void enqueue(const Interval& interval) {
    Priority::Rank rank = rankOf(interval);
    int64_t start = interval.segments.front().start;
    queue_.push({rank, rank == Priority::Rank::Local ? -start : interval.size, interval.id});
  }

  void place(Interval& interval) {
    findHints(interval);
    if (Reg reg = findFree(interval)) {
      if (!occupancy_.isUntouchedCalleeSaved(reg) || !avoidCalleeSaved(interval)) assign(interval, reg);
    } else if (interval.stage != Stage::Waiting && evictFor(interval)) {
      context_.count("regalloc.evict");
    } else if (interval.stage == Stage::New) {
      interval.stage = Stage::Waiting;
      enqueue(interval);
    } else {
      support::require(interval.stage != Stage::Unsplittable, "an instruction needs more registers than there are");
      split(interval);
    }
  }

  void assign(Interval& interval, Reg reg) {
    occupancy_.assign(interval, reg);
    allocation_[interval.reg].lastAssigned = reg;
  }

  /// The registers at the other ends of its copies, the most valuable first.
  void findHints(const Interval& interval) {
    hints_.clear();
    for (const Occurrence* use : interval.occurrences) {
      if (!use->isCopy()) continue;
      const Instruction& copy = *use->instruction;
      const Operand& own = copy[use->writes ? 0 : 1];
      const Operand& other = copy[use->writes ? 1 : 0];
      Reg reg = other.reg;
      if (use->partner != nullptr) reg = use->partner->owner != nullptr ? use->partner->owner->assigned : Reg();
      // For a copy of one part of a tuple, the hint is where the whole would start.
      if (!reg || reg.number() + other.part < own.part) continue;
      reg = reg.plus(other.part - own.part);
      auto known = std::ranges::find(hints_, reg, &Hint::reg);
      if (known == hints_.end()) known = hints_.insert(known, {reg, 0});
      known->frequency += use->frequency;
    }
    std::ranges::sort(hints_, [](const Hint& a, const Hint& b) {
      return std::pair(b.frequency, a.reg) < std::pair(a.frequency, b.reg);
    });
  }

  /// A hint, or else the register of another piece of the value, or else the first that adds nothing to the prologue.
  Reg findFree(const Interval& interval) {
    for (const Hint& hint : hints_) {
      if (occupancy_.isFree(interval, hint.reg)) return hint.reg;
    }
    if (Reg sibling = allocation_[interval.reg].lastAssigned; sibling && occupancy_.isFree(interval, sibling)) {
      return sibling;
    }
    const std::vector<Reg>& order = allocation_.usable[allocation_.classOf(interval).bank];
    if (allocation_.function.target.isInOrder && isLocal(interval) &&
        isWorthScheduling(allocation_.flow.cycles, allocation_.ranges.blockAt(interval.segments[0].start))) {
      if (Reg reg = findFreeInTurn(interval, order)) return reg;
    }
    Reg untouched;
    for (Reg reg : order) {
      bool isUntouched = occupancy_.isUntouchedCalleeSaved(reg);
      if ((isUntouched && untouched) || !occupancy_.isFree(interval, reg)) continue;
      if (!isUntouched) return reg;
      untouched = reg;
    }
    return untouched;
  }

  /// Reusing a register at once would stop the scheduler from overlapping independent work.
  Reg findFreeInTurn(const Interval& interval, const std::vector<Reg>& order) {
    size_t& turn = turns_[static_cast<size_t>(order[0].bank())];
    for (size_t tried = 0; tried < order.size(); ++tried) {
      Reg reg = order[turn++ % order.size()];
      if (!occupancy_.isUntouchedCalleeSaved(reg) && occupancy_.isFree(interval, reg)) return reg;
    }
    return {};
  }

  /// Saving one more register costs every call of the function. Returns whether it found something cheaper.
  bool avoidCalleeSaved(Interval& interval) {
    if (interval.stage == Stage::Unsplittable || !interval.crossesCall) return false;
    if (allocation_[interval.reg].constant != nullptr) {
      float uses = 0;
      for (const Occurrence* use : interval.occurrences) uses += use->frequency;
      if (uses > rarelyUsed) return false;
      isolate(interval);
      return true;
    }
    if (!outlivesRareCalls(interval)) return false;
    std::vector<Reg> candidates = candidatesFor(interval);
    std::erase_if(candidates, [&](Reg reg) { return occupancy_.survivesCalls(allocation_.classOf(interval), reg); });
    std::optional<Region> region = findBestRegion(allocation_, occupancy_, interval, candidates);
    if (!region || region->cost >= 1) return false;
    context_.count("regalloc.split-around-calls");
    splitAt(interval, *region);
    return true;
  }

  /// Whether it crosses only rare calls and is still needed where paths join. Shrink-wrapping alone cannot help then,
  /// because the paths without a call would need the callee-saved register too.
  bool outlivesRareCalls(const Interval& interval) const {
    const LiveRanges& ranges = allocation_.ranges;
    double calls = 0;
    for (Segment segment : interval.segments) {
      for (Position call : allocation_.callsIn(segment)) {
        calls += allocation_.flow.frequency(ranges.blockAt(call));
        if (calls > rarelyCalled) return false;
      }
    }
    return std::ranges::any_of(interval.occurrences, [&](const Occurrence* use) {
      return use->reads && use->frequency > calls * joinFactor &&
             allocation_.ranges.blockAt(use->position())->predecessors.size() > 1;
    });
  }

  /// Takes the register whose heaviest holder is lightest.
  bool evictFor(Interval& interval) {
    bool isUrgent = interval.stage == Stage::Unsplittable;
    uint32_t cascade = interval.cascade != 0 ? interval.cascade : nextCascade_;
    auto mayEvict = [&](const Interval* other) {
      if (other->stage == Stage::Unsplittable) {
        return allocation_.classOf(*other).count < allocation_.classOf(interval).count && isUrgent;
      }
      return isUrgent || (other->cascade < cascade && other->weight < interval.weight);
    };
    Reg best;
    float bestWeight = interval.weight;
    std::vector<Interval*> victims;
    std::vector<Interval*> conflicts;
    for (Reg reg : candidatesFor(interval)) {
      conflicts.clear();
      if (!occupancy_.findConflicts(interval, reg, maxEvicted, bestWeight, conflicts) ||
          !std::ranges::all_of(conflicts, mayEvict)) {
        continue;
      }
      float heaviest = std::ranges::max(conflicts, {}, &Interval::weight)->weight;
      if (best && heaviest == bestWeight) continue;
      best = reg;
      bestWeight = heaviest;
      victims = conflicts;
    }
    if (!best) return false;
    if (interval.cascade == 0) interval.cascade = nextCascade_++;
    for (Interval* victim : victims) {
      occupancy_.unassign(*victim);
      victim->cascade = std::max(victim->cascade, cascade);
      enqueue(*victim);
    }
    assign(interval, best);
    return true;
  }

  /// Every usable register of its bank, hints first.
  std::vector<Reg> candidatesFor(const Interval& interval) const {
    std::vector<Reg> candidates;
    for (const Hint& hint : hints_) candidates.push_back(hint.reg);
    for (Reg reg : allocation_.usable[allocation_.classOf(interval).bank]) {
      if (std::ranges::find(hints_, reg, &Hint::reg) == hints_.end()) candidates.push_back(reg);
    }
    return candidates;
  }

  void split(Interval& interval) {
    std::optional<Region> region;
    if (interval.regionSplits < maxRegionSplits) {
      region = findBestRegion(allocation_, occupancy_, interval, candidatesFor(interval));
    }
    if (!region) {
      isolate(interval);
      return;
    }
    context_.count("regalloc.split-region");
    splitAt(interval, *region);
  }

  /// The part inside the region takes its register at once, and the rest is cut up around its uses.
  void splitAt(Interval& interval, const Region& region) {
    allocation_.retire(interval);
    ++interval.regionSplits;
    assign(*allocation_.pieceOf(interval, region.segments), region.reg);
    if (Interval* rest = allocation_.pieceOf(interval, complementOf(region.segments))) isolate(*rest);
  }

  void isolate(Interval& interval) {
    for (Interval* piece : isolateUses(allocation_, interval)) enqueue(*piece);
  }

  /// The other end of a copy may have been placed after this one, or the register that it wanted given up since.
  void followHints(Interval& interval) {
    findHints(interval);
    for (const Hint& hint : hints_) {
      if (hint.reg == interval.assigned) return;
      if (!occupancy_.isFree(interval, hint.reg)) continue;
      occupancy_.unassign(interval);
      occupancy_.assign(interval, hint.reg);
      return;
    }
  }

  Allocation& allocation_;
  const Context& context_;
  Occupancy occupancy_;
  std::priority_queue<Priority> queue_;
  std::vector<Hint> hints_;                ///< Of the interval in hand.
  std::array<size_t, bankCount> turns_{};  ///< For findFreeInTurn.
  uint32_t nextCascade_ = 1;
};

}  // namespace

bool runRegalloc(MachineFunction& function, Context& context) {
  std::optional<AllocationChecker> checker;
  if (context.verify) checker.emplace(function);
  Allocation allocation(function, context);
  GreedyAllocator(allocation).run();
  applyAllocation(allocation, checker ? &*checker : nullptr);
  if (checker) checker->check();
  context.count("regalloc.coalesced", finishCopies(function));
  return true;
}

}  // namespace backend
