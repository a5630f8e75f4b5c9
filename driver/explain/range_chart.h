#pragma once

#include <map>
#include <string>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "backend/mir/function.h"

namespace driver {

/// Where each virtual register is live, and the place that it was given there. Make one before allocation.
///
/// It asks nothing of the allocator, so it serves both. They change instructions in place, which tells the register
/// of each use; from there the chart walks backwards to where that register was written. A live value that no
/// register carries is on the stack, or is a constant that will be made again.
class RangeChart {
 public:
  /// A chart has a cell for each register at each instruction where it is live. Past this many, it is given up.
  static constexpr size_t maxCells = 2'000'000;

  explicit RangeChart(const backend::MachineFunction& function);

  bool isTooLarge() const { return cells_ > maxCells; }

  /// Neighbouring rows with one place: the first, the last, and the register's name or nothing.
  using Run = std::tuple<size_t, size_t, std::string>;
  struct Range {
    std::string name;
    std::vector<Run> runs = {};
    std::vector<size_t> mentions = {};  ///< The rows that name the register.
  };

  /// After allocation: the chart. Rows are numbered in the order of the instructions before it.
  std::vector<Range> finish();

 private:
  struct Row {
    const backend::Instruction* instruction;
    std::vector<backend::Operand> operands;  ///< As they were.
  };
  struct Cell {
    bool isLiveBefore = false;
    bool isTraced = false;
    bool isNamed = false;
    backend::Reg place = {};
  };
  using Column = std::map<size_t, Cell>;  ///< By row.

  void traceBack(Column& column, backend::Reg place, const backend::Instruction* from) const;
  void fillErasedRows(Column& column) const;
  Range describe(backend::Reg reg, const Column& column) const;

  const backend::MachineFunction& function_;
  std::vector<Row> rows_;
  std::unordered_map<const backend::Instruction*, size_t> rowOf_;
  std::map<backend::Reg, Column> columns_;
  size_t cells_ = 0;
};

}  // namespace driver
