#pragma once

#include <deque>
#include <optional>

#include "backend/analysis/control_flow.h"
#include "backend/mir/context.h"
#include "backend/mir/target.h"
#include "backend/regalloc/live_ranges.h"

/// The state that the parts of the greedy allocator share.
///
/// The code does not change while registers are chosen. Instead each virtual register's live range is covered by
/// intervals, and each interval gets one physical register. Where no interval covers it, the value is in its spill
/// slot, or, for a constant, nowhere. The moves between these places are added at the end.
namespace backend {

struct Interval;

/// One instruction that names a virtual register.
struct Occurrence {
  Instruction* instruction;
  Interval* owner = nullptr;            ///< Null if it needs no register after all.
  const Occurrence* partner = nullptr;  ///< The other end of a copy between virtual registers.
  float frequency = 0;
  bool reads = false;
  bool writes = false;
  bool wasCopy = false;  ///< At first; spilling may turn it into a load or a store.

  Position position() const { return instruction->position; }
  bool isCopy() const { return wasCopy && instruction->is(op::Copy); }
};

struct Interval {
  /// Stages only advance, so allocation ends.
  enum class Stage : uint8_t {
    New,           ///< May take a register from others.
    Waiting,       ///< Found none; will be split once the rest are placed.
    Unsplittable,  ///< Covers one instruction, and must get a register.
    Split,         ///< Replaced by its pieces.
  };

  Interval(Reg reg, std::pmr::memory_resource* arena) : reg(reg), segments(arena), occurrences(arena) {}

  Reg reg;
  std::pmr::vector<Segment> segments;
  std::pmr::vector<Occurrence*> occurrences;
  uint32_t id = 0;
  Position size = 0;
  float weight = 0;  ///< How often it is used, for its length.
  Reg assigned;
  Stage stage = Stage::New;
  uint32_t cascade = 0;  ///< It may evict only those with a lower number, so no two evict each other for ever.
  uint8_t regionSplits = 0;
  bool crossesCall = false;
};

struct VirtualRegister {
  std::span<Occurrence> occurrences;
  const Instruction* constant = nullptr;  ///< Its only definition, if that can be repeated anywhere.
  unsigned definitionCount = 0;
  std::optional<SlotId> slot;
  Reg lastAssigned;
  bool isSplit = false;
};

class Allocation {
 public:
  /// Starts with one interval for each virtual register.
  Allocation(MachineFunction& function, const Context& context);

  MachineFunction& function;
  const Context& context;
  const ControlFlow flow;
  const LiveRanges ranges;
  const RegistersByBank usable;
  std::deque<Interval> intervals;

  VirtualRegister& operator[](Reg reg) { return registers_[reg.index()]; }
  RegClass classOf(const Interval& interval) const { return function.classOf(interval.reg); }
  SlotId slotOf(Reg reg);

  /// Where the calls within `segment` destroy registers.
  std::span<const Position> callsIn(Segment segment) const;

  /// A new interval for what `parent` has inside `region`, or null if that is nothing.
  Interval* pieceOf(const Interval& parent, Segments region);
  /// Gives up an interval whose pieces are about to be made.
  void retire(Interval& interval);

  /// The splitting that looks at whole regions draws on a budget in proportion to the function's size. Returns
  /// whether there was enough.
  bool spend(uint64_t steps);

 private:
  void findOccurrences();
  Interval& newInterval(Reg reg);
  void weigh(Interval& interval);

  std::pmr::monotonic_buffer_resource arena_;
  std::vector<VirtualRegister> registers_;
  std::vector<Occurrence> occurrences_;
  std::vector<Position> calls_;
  uint64_t budget_ = 0;
};

/// The segments that lie between those of `region`, from the start of the function to its end.
std::vector<Segment> complementOf(Segments region);

/// Appends a segment, or extends the last one if they touch.
template <typename List>
void appendSegment(List& segments, Segment segment) {
  if (segment.start >= segment.end) return;
  if (!segments.empty() && segments.back().end >= segment.start) {
    segments.back().end = std::max(segments.back().end, segment.end);
  } else {
    segments.push_back(segment);
  }
}

}  // namespace backend
