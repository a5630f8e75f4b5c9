#pragma once

#include <span>
#include <vector>

#include "backend/mir/function.h"

namespace backend {

/// A point in the function, in layout order. Each block label and each instruction has four:
///
///     +0  the gap before it, where moves can go      +2  its inputs are done with, and results are written
///     +1  early-clobber results are written          +3  an unused result is done with
using Position = uint32_t;
constexpr Position positionStep = 4;
constexpr Position earlyOffset = 1;
constexpr Position writeOffset = 2;

constexpr Position gapAtOrBefore(Position position) {
  return position / positionStep * positionStep;
}
constexpr Position gapAtOrAfter(Position position) {
  return gapAtOrBefore(position + positionStep - 1);
}

/// From `start` up to but not including `end`.
struct Segment {
  Position start;
  Position end;

  bool operator==(const Segment&) const = default;
};

/// In order, and without overlap.
using Segments = std::span<const Segment>;

/// The segment that holds `position`, or null.
const Segment* segmentAt(Segments segments, Position position);

/// Where each register, virtual or physical, holds a value that is needed. Every definition starts a new segment.
/// Sets each Instruction::position.
class LiveRanges {
 public:
  explicit LiveRanges(const MachineFunction& function);

  Segments of(Reg reg) const {
    return Segments(segments_).subspan(firsts_[reg.id()], firsts_[reg.id() + 1] - firsts_[reg.id()]);
  }

  Position startOf(const Block* block) const { return blockStarts_[block->index]; }
  Position endOf(const Block* block) const { return blockStarts_[block->index + 1]; }
  /// The instruction there; at a label, the block's first.
  Instruction* instructionAt(Position position) const { return instructions_[position / positionStep]; }
  Block* blockAt(Position position) const { return instructionAt(position)->block(); }
  bool isBlockBoundary(Position position) const {
    return position == blockStarts_.back() || position == startOf(blockAt(position));
  }

 private:
  class Tracker;

  std::vector<Position> blockStarts_;
  std::vector<Instruction*> instructions_;
  std::vector<Segment> segments_;
  std::vector<uint32_t> firsts_;  ///< By Reg::id: where its segments start.
};

}  // namespace backend
