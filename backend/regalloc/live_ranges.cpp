#include "backend/regalloc/live_ranges.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "backend/analysis/physical_liveness.h"
#include "backend/analysis/virtual_liveness.h"

namespace backend {

const Segment* segmentAt(Segments segments, Position position) {
  auto found = std::ranges::upper_bound(segments, position, {}, &Segment::end);
  return found != segments.end() && found->start <= position ? &*found : nullptr;
}

/// Walks the function backwards. A read opens a segment, and a definition or the top of a block closes it.
class LiveRanges::Tracker {
 public:
  struct Found {
    Reg reg;
    Segment segment;
  };

  explicit Tracker(const MachineFunction& function)
      : function_(function), openEnds_(Reg::virtualAt(function.registerCount()).id()) {}

  std::vector<Found> found;  ///< Each register's segments from last to first.

  void open(Reg reg, Position end) {
    if (openEnds_[reg.id()] == 0) openEnds_[reg.id()] = end;
  }

  void close(Reg reg, Position start) {
    if (openEnds_[reg.id()] != 0) found.push_back({reg, {start, std::exchange(openEnds_[reg.id()], 0)}});
  }

  void step(const Instruction& instruction) {
    Position written = instruction.position + writeOffset;
    forEachRegister(instruction, [&](const Operand& operand, Reg reg) {
      if (!operand.isDef) return;
      open(reg, written + 1);
      close(reg, operand.isEarly ? instruction.position + earlyOffset : written);
    });
    forEachRegister(instruction, [&](const Operand& operand, Reg reg) {
      if (operand.isDef ? function_.keepsOtherParts(operand) : !operand.isUndefined) open(reg, written);
    });
    // An undefined input needs a register for a moment, but no value.
    forEachRegister(instruction, [&](const Operand& operand, Reg reg) {
      if (operand.isDef || !operand.isUndefined || openEnds_[reg.id()] != 0) return;
      open(reg, written);
      close(reg, instruction.position + earlyOffset);
    });
  }

 private:
  template <typename Visit>
  static void forEachRegister(const Instruction& instruction, Visit visit) {
    for (const Operand& operand : instruction.operands) {
      if (operand.isVirtual()) visit(operand, operand.reg);
      for (int part = 0; operand.isPhysical() && part < operand.count; ++part) visit(operand, operand.reg.plus(part));
    }
  }

  const MachineFunction& function_;
  std::vector<Position> openEnds_;  ///< By Reg::id; 0 if the register is not live.
};

LiveRanges::LiveRanges(const MachineFunction& function) {
  for (const Block* block : function.blocks) {
    blockStarts_.push_back(instructions_.size() * positionStep);
    instructions_.push_back(block->first());
    for (Instruction& instruction : *block) {
      instruction.position = instructions_.size() * positionStep;
      instructions_.push_back(&instruction);
    }
  }
  blockStarts_.push_back(instructions_.size() * positionStep);

  VirtualLiveness virtuals(function);
  PhysicalLiveness physicals(function);
  Tracker tracker(function);
  // Only the differences between neighbours are visited, so a register costs nothing in a block that it lives through.
  VirtualLiveness::Set liveBelow;
  for (size_t index = function.blocks.size(); index-- > 0;) {
    const Block* block = function.blocks[index];
    virtuals.forEach(liveBelow, virtuals.liveOut(block), [&](Reg reg) { tracker.close(reg, endOf(block)); });
    virtuals.forEach(virtuals.liveOut(block), liveBelow, [&](Reg reg) { tracker.open(reg, endOf(block)); });
    for (unsigned unit : physicals.liveOut(block)) {
      if (unit < Reg::physicalCount) tracker.open(Reg::physical(unit), endOf(block));
    }
    for (const Instruction& instruction : block->reversed()) tracker.step(instruction);
    for (unsigned unit : physicals.liveIn(block)) {
      if (unit < Reg::physicalCount) tracker.close(Reg::physical(unit), startOf(block));
    }
    liveBelow = virtuals.liveIn(block);
  }
  virtuals.forEach(liveBelow, {}, [&](Reg reg) { tracker.close(reg, 0); });

  // A counting sort by register. It reverses each register's segments, which were found from last to first.
  firsts_.resize(Reg::virtualAt(function.registerCount()).id() + 1);
  for (const Tracker::Found& found : tracker.found) ++firsts_[found.reg.id()];
  std::partial_sum(firsts_.begin(), firsts_.end(), firsts_.begin());
  segments_.resize(tracker.found.size());
  for (const Tracker::Found& found : tracker.found) segments_[--firsts_[found.reg.id()]] = found.segment;
}

}  // namespace backend
