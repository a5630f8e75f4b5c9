#include "driver/explain/range_chart.h"

#include <algorithm>
#include <utility>

#include "backend/mir/target.h"
#include "backend/regalloc/live_ranges.h"

namespace driver {
using namespace backend;

RangeChart::RangeChart(const MachineFunction& function) : function_(function) {
  LiveRanges ranges(function);
  for (const Block* block : function.blocks) {
    for (const Instruction& instruction : *block) {
      rowOf_[&instruction] = rows_.size();
      rows_.push_back({&instruction, {instruction.operands.begin(), instruction.operands.end()}});
    }
  }
  auto firstRowFrom = [&](Position position) -> size_t {
    return std::ranges::lower_bound(rows_, position, {}, [](const Row& row) { return row.instruction->position; }) -
           rows_.begin();
  };
  for (uint32_t index = 0; index < function.registerCount() && !isTooLarge(); ++index) {
    Reg reg = Reg::virtualAt(index);
    for (const Segment& segment : ranges.of(reg)) {
      for (size_t row = firstRowFrom(segment.start), end = firstRowFrom(segment.end); row < end; ++row, ++cells_) {
        columns_[reg][row].isLiveBefore = true;
      }
    }
  }
}

std::vector<RangeChart::Range> RangeChart::finish() {
  const Instruction* survivor = nullptr;  // The allocator erases a copy whose ends got one register.
  for (size_t row = rows_.size(); row-- > 0;) {
    const auto& [instruction, operands] = rows_[row];
    if (instruction->block() != nullptr) survivor = instruction;
    for (size_t index = 0; index < operands.size(); ++index) {
      if (!operands[index].isVirtual()) continue;
      Column& column = columns_[operands[index].reg];
      column[row].isNamed = true;
      if (index >= instruction->operands.size() || !(*instruction)[index].isPhysical()) continue;
      column[row].place = (*instruction)[index].reg;
      if (operands[index].isUse()) traceBack(column, (*instruction)[index].reg, survivor);
    }
  }
  std::vector<Range> ranges;
  for (auto& [reg, column] : columns_) {
    fillErasedRows(column);
    ranges.push_back(describe(reg, column));
  }
  return ranges;
}

void RangeChart::traceBack(Column& column, Reg place, const Instruction* from) const {
  std::vector<std::pair<const Instruction*, Reg>> pending;
  auto stepBack = [&](const Instruction* at, Reg reg) {
    if (at->previous() != nullptr) return pending.push_back({at->previous(), reg});
    for (const Block* predecessor : at->block()->predecessors) pending.emplace_back(predecessor->terminator(), reg);
  };
  stepBack(from, place);
  while (!pending.empty()) {
    auto [at, reg] = pending.back();
    pending.pop_back();
    auto row = rowOf_.find(at);
    if (row == rowOf_.end()) {
      if (!at->defines(reg) || at->is(op::Copy)) stepBack(at, at->defines(reg) ? (*at)[1].reg : reg);
      continue;
    }
    auto cell = column.find(row->second);
    if (cell == column.end() || !cell->second.isLiveBefore || std::exchange(cell->second.isTraced, true)) continue;
    if (!cell->second.place) cell->second.place = reg;
    stepBack(at, reg);
  }
}

/// The walk never meets an erased copy, across which nothing moves.
void RangeChart::fillErasedRows(Column& column) const {
  Reg below;
  for (auto cell = column.rbegin(); cell != column.rend(); ++cell) {
    Reg& place = cell->second.place;
    if (!place && rows_[cell->first].instruction->block() == nullptr) place = below;
    below = place;
  }
}

RangeChart::Range RangeChart::describe(Reg reg, const Column& column) const {
  Range range = {'%' + std::to_string(reg.index())};
  for (auto first = column.begin(); first != column.end();) {
    auto last = std::adjacent_find(first, column.end(), [](const auto& above, const auto& below) {
      return below.first != above.first + 1 || below.second.place != above.second.place;
    });
    if (last == column.end()) --last;
    Reg place = first->second.place;
    range.runs.emplace_back(first->first, last->first, place ? function_.target.registers.names[place.id()] : "");
    first = std::next(last);
  }
  for (const auto& [row, cell] : column) {
    if (cell.isNamed) range.mentions.push_back(row);
  }
  return range;
}

}  // namespace driver
