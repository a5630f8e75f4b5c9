#include "backend/regalloc/region.h"

#include <algorithm>
#include <cmath>

#include "backend/regalloc/min_cut.h"

namespace backend {
namespace {

constexpr size_t maxBlocks = 500;
constexpr size_t maxCandidatesSolved = 3;
/// Relative to a load. A value with one definition can usually be stored there once instead.
constexpr double singleDefinitionStoreCost = 0.4;
/// Moves on a critical edge need a block and a jump of their own.
constexpr double criticalEdgeFactor = 1.6;
constexpr double calleeSavedCost = 1;

using Uses = std::span<Occurrence* const>;

/// What the interval has in one block.
struct BlockPart {
  const Block* block;
  Segment hull;
  Uses uses;
  bool isLiveIn;
  bool isLiveOut;
};

bool anyWrites(Uses uses) {
  return std::ranges::any_of(uses, &Occurrence::writes);
}

class RegionFinder {
 public:
  RegionFinder(Allocation& allocation, const Occupancy& occupancy, const Interval& interval)
      : allocation_(allocation), ranges_(allocation.ranges), occupancy_(occupancy), interval_(interval) {
    const VirtualRegister& reg = allocation[interval.reg];
    if (reg.definitionCount == 1) storeCost_ = singleDefinitionStoreCost;
    if (reg.constant != nullptr) storeCost_ = 0;
  }

  std::optional<Region> find(std::span<const Reg> registers) {
    size_t blockCount = 0;
    for (Segment segment : interval_.segments) {
      blockCount += ranges_.blockAt(segment.end - 1)->index - ranges_.blockAt(segment.start)->index + 1;
    }
    if (blockCount > maxBlocks || !allocation_.spend(blockCount * registers.size())) return std::nullopt;
    findParts();
    if (parts_.size() < 2) return std::nullopt;

    std::vector<Candidate> candidates;
    for (Reg reg : registers) {
      if (occupancy_.suits(allocation_.classOf(interval_), reg)) candidates.push_back(survey(reg));
    }
    std::ranges::stable_sort(candidates, {}, &Candidate::busyFrequency);
    candidates.resize(std::min(candidates.size(), maxCandidatesSolved));
    std::optional<Region> best;
    for (const Candidate& candidate : candidates) {
      Region region = solve(candidate);
      if (!region.segments.empty() && region.gain > (best ? best->gain : 0)) best = std::move(region);
    }
    return best;
  }

 private:
  struct Candidate {
    Reg reg;
    std::vector<std::optional<Segment>> busy;  ///< By part, widened to the gaps between instructions.
    double busyFrequency = 0;
  };

  /// The nodes of the cut for the top and the bottom of a block.
  struct Ends {
    uint32_t top;
    uint32_t bottom;
  };

  void findParts() {
    for (Segment segment : interval_.segments) {
      for (Position start = segment.start; start < segment.end;) {
        const Block* block = ranges_.blockAt(start);
        Position end = std::min(segment.end, ranges_.endOf(block));
        if (parts_.empty() || parts_.back().block != block) {
          parts_.push_back({block, {start, end}, {}, start == ranges_.startOf(block), false});
        }
        parts_.back().hull.end = end;
        parts_.back().isLiveOut = end == ranges_.endOf(block);
        start = end;
      }
    }
    for (BlockPart& part : parts_) {
      part.uses = usesIn(interval_.occurrences, {ranges_.startOf(part.block), ranges_.endOf(part.block)});
    }
  }

  static Uses usesIn(Uses uses, Segment segment) {
    auto first = std::ranges::lower_bound(uses, segment.start, {}, &Occurrence::position);
    return {first, std::ranges::lower_bound(first, uses.end(), segment.end, {}, &Occurrence::position)};
  }

  /// Finds where `reg` is taken, and how much that hurts, so that only the best few registers need a cut.
  Candidate survey(Reg reg) const {
    Candidate candidate{reg, {}, occupancy_.isUntouchedCalleeSaved(reg) ? calleeSavedCost : 0};
    candidate.busy.reserve(parts_.size());
    for (const BlockPart& part : parts_) {
      std::optional<Segment> busy = occupancy_.busyPart(allocation_.classOf(interval_), reg, part.hull);
      if (busy) {
        busy = {gapAtOrBefore(busy->start), gapAtOrAfter(busy->end)};
        candidate.busyFrequency += allocation_.flow.frequency(part.block) * (part.uses.empty() ? 1 : 2);
      }
      candidate.busy.push_back(busy);
    }
    return candidate;
  }

  /// The source's side is "in the register", so an arc from the source is the cost of being in memory.
  void addCosts(uint32_t node, const BlockPart& part, double inRegister, double inMemory) {
    double frequency = allocation_.flow.frequency(part.block);
    double common = std::min(inRegister, inMemory);
    cut_.connect(MinCut::source, node, (inMemory - common) * frequency);
    cut_.connect(node, MinCut::sink, (inRegister - common) * frequency);
    allInMemory_ += (inMemory - common) * frequency;
    unavoidable_ += common * frequency;
  }

  /// A block that only passes the value through a free register is one node.
  Ends addBlock(const BlockPart& part, std::optional<Segment> busy) {
    uint32_t top = cut_.addNode();
    if (!busy && part.uses.empty()) return {top, top};
    Ends ends = {top, cut_.addNode()};
    if (busy) {
      addBusyBlock(part, *busy, ends);
    } else {
      addFreeBlock(part, ends);
    }
    return ends;
  }

  /// With the register free, only memory costs anything: a load to arrive from there, and a store to leave for it.
  void addFreeBlock(const BlockPart& part, Ends ends) {
    double leaving = anyWrites(part.uses) ? std::max(storeCost_, singleDefinitionStoreCost) : storeCost_ / 2;
    if (part.isLiveIn) addCosts(ends.top, part, 0, 1);
    if (part.isLiveOut) addCosts(ends.bottom, part, 0, leaving);
  }

  /// To have the register at either end, the value must be stored before the busy stretch, or loaded after it.
  /// That is impossible where the stretch reaches the end.
  void addBusyBlock(const BlockPart& part, Segment busy, Ends ends) {
    if (part.isLiveIn) {
      Uses above = usesIn(part.uses, {0, busy.start});
      double inMemory = above.empty() ? 0 : 1 + (anyWrites(above) ? storeCost_ : 0);
      addCosts(ends.top, part, busy.start > ranges_.startOf(part.block) ? storeCost_ : INFINITY, inMemory);
    }
    if (part.isLiveOut) {
      Uses below = usesIn(part.uses, {busy.end, UINT32_MAX});
      double load = below.empty() || below.front()->reads ? 1 : 0;
      double inMemory = below.empty() ? 0 : load + (anyWrites(below) ? storeCost_ : 0);
      addCosts(ends.bottom, part, busy.end < ranges_.endOf(part.block) ? load : INFINITY, inMemory);
    }
  }

  /// An edge of the control flow costs a store if it leaves the register, and a load if it enters it.
  void addEdges(const std::vector<Ends>& ends) {
    for (size_t index = 0; index < parts_.size(); ++index) {
      const Block* block = parts_[index].block;
      for (size_t edge = 0; parts_[index].isLiveOut && edge < block->successors.size(); ++edge) {
        const Block* successor = block->successors[edge];
        if (segmentAt(ranges_.of(interval_.reg), ranges_.startOf(successor)) == nullptr) continue;
        bool isCritical = block->successors.size() > 1 && successor->predecessors.size() > 1;
        double frequency = allocation_.flow.edgeFrequency(block, edge) * (isCritical ? criticalEdgeFactor : 1);
        auto part =
            std::ranges::lower_bound(parts_, successor->index, {}, [](const BlockPart& it) { return it.block->index; });
        bool continues = part != parts_.end() && part->block == successor && part->isLiveIn;
        cut_.connect(ends[index].bottom, continues ? ends[part - parts_.begin()].top : MinCut::sink,
                     storeCost_ * frequency, continues ? frequency : 0);
      }
    }
  }

  /// Holds the register no longer than the uses at each end need it.
  void addSegments(Region& region, const BlockPart& part, std::optional<Segment> busy, bool atTop,
                   bool atBottom) const {
    Position start = ranges_.startOf(part.block);
    Position end = ranges_.endOf(part.block);
    if (!busy && (part.uses.empty() ? atTop || atBottom : atTop && atBottom)) {
      appendSegment(region.segments, {start, end});
      return;
    }
    Uses above = busy ? usesIn(part.uses, {0, busy->start}) : part.uses;
    Uses below = busy ? usesIn(part.uses, {busy->end, UINT32_MAX}) : part.uses;
    if (atTop) {
      appendSegment(region.segments, {start, (above.empty() ? start : above.back()->position()) + positionStep});
    }
    if (atBottom) appendSegment(region.segments, {below.empty() ? end - positionStep : below.front()->position(), end});
  }

  Region solve(const Candidate& candidate) {
    cut_ = {};
    allInMemory_ = unavoidable_ = 0;
    std::vector<Ends> ends;
    for (size_t index = 0; index < parts_.size(); ++index) {
      ends.push_back(addBlock(parts_[index], candidate.busy[index]));
    }
    addEdges(ends);
    double cost = cut_.solve() + (occupancy_.isUntouchedCalleeSaved(candidate.reg) ? calleeSavedCost : 0);
    allocation_.spend(cut_.stepsTaken());

    Region region{candidate.reg, {}, allInMemory_ - cost, cost + unavoidable_};
    for (size_t index = 0; index < parts_.size(); ++index) {
      const BlockPart& part = parts_[index];
      addSegments(region, part, candidate.busy[index], part.isLiveIn && cut_.isOnSourceSide(ends[index].top),
                  part.isLiveOut && cut_.isOnSourceSide(ends[index].bottom));
    }
    return region;
  }

  Allocation& allocation_;
  const LiveRanges& ranges_;
  const Occupancy& occupancy_;
  const Interval& interval_;
  double storeCost_ = 1;  ///< All costs are relative to a load.
  std::vector<BlockPart> parts_;
  MinCut cut_;
  double allInMemory_ = 0;  ///< What the cut would cost with every node in memory.
  double unavoidable_ = 0;  ///< What is paid on either side of it.
};

}  // namespace

std::optional<Region> findBestRegion(Allocation& allocation, const Occupancy& occupancy, const Interval& interval,
                                     std::span<const Reg> candidates) {
  return RegionFinder(allocation, occupancy, interval).find(candidates);
}

}  // namespace backend
