#include "backend/regalloc/allocation.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "backend/analysis/effects.h"
#include "backend/regalloc/spill_code.h"

namespace backend {
namespace {

/// Added to an interval's length, so that among short ones the number of uses decides.
constexpr Position lengthBias = 25 * positionStep;
constexpr float constantDiscount = 0.5;
constexpr uint64_t baseBudget = 400'000;
constexpr uint64_t budgetPerInstruction = 100;

bool isFirstToName(const Instruction& instruction, const Operand& operand) {
  return operand.isVirtual() && &*std::ranges::find(instruction.operands, operand.reg, &Operand::reg) == &operand;
}

}  // namespace

Allocation::Allocation(MachineFunction& function, const Context& context)
    : function(function),
      context(context),
      flow(function),
      ranges(function),
      usable(usableRegisters(function, context)),
      registers_(function.registerCount()),
      budget_(baseBudget + budgetPerInstruction * (ranges.endOf(function.blocks.back()) / positionStep)) {
  findOccurrences();
  for (uint32_t index = 0; index < function.registerCount(); ++index) {
    VirtualRegister& reg = registers_[index];
    if (reg.occurrences.empty()) continue;
    Interval& interval = newInterval(Reg::virtualAt(index));
    for (Segment segment : ranges.of(interval.reg)) appendSegment(interval.segments, segment);
    interval.occurrences.reserve(reg.occurrences.size());
    for (Occurrence& occurrence : reg.occurrences) {
      interval.occurrences.push_back(&occurrence);
      if (!occurrence.writes) continue;
      bool isConstant = ++reg.definitionCount == 1 && isRematerialisable(*occurrence.instruction);
      reg.constant = isConstant && classOf(interval).count == 1 ? occurrence.instruction : nullptr;
    }
    weigh(interval);
  }
}

/// A counting sort by register: one walk counts, and the next fills each register's stretch of occurrences_.
void Allocation::findOccurrences() {
  std::vector<uint32_t> next(function.registerCount() + 1);
  for (const Block* block : function.blocks) {
    for (const Instruction& instruction : *block) {
      if (instruction.has(Calls)) calls_.push_back(instruction.position + writeOffset);
      for (const Operand& operand : instruction.operands) {
        if (isFirstToName(instruction, operand)) ++next[operand.reg.index() + 1];
      }
    }
  }
  std::partial_sum(next.begin(), next.end(), next.begin());
  occurrences_.resize(next.back());
  for (uint32_t index = 0; index < function.registerCount(); ++index) {
    registers_[index].occurrences = std::span(occurrences_).subspan(next[index], next[index + 1] - next[index]);
  }

  auto latest = [&](const Operand& operand) -> Occurrence& { return occurrences_[next[operand.reg.index()] - 1]; };
  for (const Block* block : function.blocks) {
    for (Instruction& instruction : *block) {
      for (const Operand& operand : instruction.operands) {
        if (!operand.isVirtual()) continue;
        if (isFirstToName(instruction, operand)) ++next[operand.reg.index()];
        Occurrence& occurrence = latest(operand);
        occurrence.instruction = &instruction;
        occurrence.frequency = static_cast<float>(flow.frequency(block));
        occurrence.wasCopy = instruction.is(op::Copy);
        occurrence.writes |= operand.isDef;
        occurrence.reads |= operand.isDef ? function.keepsOtherParts(operand) : !operand.isUndefined;
      }
      if (instruction.is(op::Copy) && instruction[0].isVirtual() && instruction[1].isVirtual()) {
        latest(instruction[0]).partner = &latest(instruction[1]);
        latest(instruction[1]).partner = &latest(instruction[0]);
      }
    }
  }
}

Interval& Allocation::newInterval(Reg reg) {
  Interval& interval = intervals.emplace_back(reg, &arena_);
  interval.id = intervals.size() - 1;
  return interval;
}

/// Works out what follows from its segments and occurrences, and claims the occurrences.
void Allocation::weigh(Interval& interval) {
  for (Segment segment : interval.segments) {
    interval.size += segment.end - segment.start;
    interval.crossesCall = interval.crossesCall || !callsIn(segment).empty();
  }
  float uses = 0;
  for (Occurrence* occurrence : interval.occurrences) {
    occurrence->owner = &interval;
    uses += occurrence->frequency * (occurrence->reads && occurrence->writes ? 2.0F : 1.0F);
  }
  if ((*this)[interval.reg].constant != nullptr) uses *= constantDiscount;
  interval.weight = uses / static_cast<float>(interval.size + lengthBias);
  if (interval.occurrences.size() != 1) return;
  const Occurrence& only = *interval.occurrences[0];
  Position end = only.position() + (only.writes ? positionStep : writeOffset);
  if (interval.segments.front().start >= only.position() && interval.segments.back().end <= end) {
    interval.stage = Interval::Stage::Unsplittable;
    interval.weight = INFINITY;
  }
}

SlotId Allocation::slotOf(Reg reg) {
  std::optional<SlotId>& slot = (*this)[reg].slot;
  if (!slot) slot = newSpillSlot(function, function.classOf(reg));
  return *slot;
}

std::span<const Position> Allocation::callsIn(Segment segment) const {
  auto first = std::ranges::lower_bound(calls_, segment.start);
  return {first, std::lower_bound(first, calls_.end(), segment.end)};
}

Interval* Allocation::pieceOf(const Interval& parent, Segments region) {
  Interval& piece = newInterval(parent.reg);
  piece.regionSplits = parent.regionSplits;
  for (Segment part : region) {
    auto segment = std::ranges::upper_bound(parent.segments, part.start, {}, &Segment::end);
    for (; segment != parent.segments.end() && segment->start < part.end; ++segment) {
      appendSegment(piece.segments, {std::max(segment->start, part.start), std::min(segment->end, part.end)});
    }
    auto occurrence = std::ranges::lower_bound(parent.occurrences, part.start, {}, &Occurrence::position);
    for (; occurrence != parent.occurrences.end() && (*occurrence)->position() < part.end; ++occurrence) {
      piece.occurrences.push_back(*occurrence);
    }
  }
  if (piece.segments.empty()) {
    intervals.pop_back();
    return nullptr;
  }
  weigh(piece);
  return &piece;
}

void Allocation::retire(Interval& interval) {
  interval.stage = Interval::Stage::Split;
  (*this)[interval.reg].isSplit = true;
  for (Occurrence* occurrence : interval.occurrences) occurrence->owner = nullptr;
}

bool Allocation::spend(uint64_t steps) {
  bool isEnough = steps <= budget_;
  budget_ -= std::min(steps, budget_);
  return isEnough;
}

std::vector<Segment> complementOf(Segments region) {
  std::vector<Segment> gaps;
  Position start = 0;
  for (Segment segment : region) {
    appendSegment(gaps, {start, segment.start});
    start = segment.end;
  }
  appendSegment(gaps, {start, UINT32_MAX});
  return gaps;
}

}  // namespace backend
