#include "backend/regalloc/rewrite.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "backend/mir/debug_values.h"
#include "backend/regalloc/checker.h"
#include "backend/regalloc/spill_code.h"
#include "backend/regalloc/transfers.h"
#include "backend/utils/cfg_edit.h"

namespace backend {
namespace {

std::vector<std::span<const Transfer>> groupByPoint(std::span<const Transfer> transfers) {
  std::vector<std::span<const Transfer>> groups;
  for (auto first = transfers.begin(); first != transfers.end();) {
    auto last = std::ranges::upper_bound(first, transfers.end(), first->point, {}, &Transfer::point);
    groups.emplace_back(first, last);
    first = last;
  }
  return groups;
}

class Rewriter {
 public:
  Rewriter(Allocation& allocation, AllocationChecker* checker)
      : allocation_(allocation), function_(allocation.function), context_(allocation.context), checker_(checker) {}

  void run() {
    if (function_.debug) assignDebugValues();
    std::vector<Transfer> transfers = findTransfers(allocation_);
    std::vector<Instruction*> dropped = assignOperands();
    emitAll(transfers);
    for (Instruction* constant : dropped) constant->erase();
    shareSlots();
  }

 private:
  struct Move {
    Reg to;
    Reg from;
    unsigned bytes;
  };

  /// Gives each value that is born at the start of a block the register that it has there, or none.
  void assignDebugValues() {
    std::multimap<Reg, const Interval*> intervalsOf;
    for (const Interval& interval : allocation_.intervals) {
      if (interval.stage != Interval::Stage::Split) intervalsOf.emplace(interval.reg, &interval);
    }
    for (const Block* block : function_.blocks) {
      for (DebugValues::Birth& birth : function_.debug->bornAtStart[block]) {
        if (!birth.reg.isVirtual()) continue;
        auto [first, last] = intervalsOf.equal_range(birth.reg);
        auto holder = std::find_if(first, last, [&](const auto& entry) {
          return segmentAt(entry.second->segments, allocation_.ranges.startOf(block)) != nullptr;
        });
        birth.reg = holder == last ? Reg() : holder->second->assigned;
      }
    }
  }

  /// Returns the definitions of constants that need no register where they stand.
  std::vector<Instruction*> assignOperands() {
    std::vector<Instruction*> dropped;
    for (uint32_t index = 0; index < function_.registerCount(); ++index) {
      Reg reg = Reg::virtualAt(index);
      for (const Occurrence& occurrence : allocation_[reg].occurrences) {
        if (occurrence.owner == nullptr && occurrence.instruction == allocation_[reg].constant) {
          dropped.push_back(occurrence.instruction);
        }
        for (Operand& operand : occurrence.instruction->operands) {
          if (operand.reg == reg && occurrence.owner != nullptr) assignRegister(operand, occurrence.owner->assigned);
        }
      }
    }
    return dropped;
  }

  /// Those on critical edges wait until all the edges have been split at once.
  void emitAll(std::span<const Transfer> transfers) {
    std::vector<BlockEdge> edges;
    std::vector<std::span<const Transfer>> onEdges;
    for (std::span<const Transfer> group : groupByPoint(transfers)) {
      Point point = group[0].point;
      Instruction* at = allocation_.ranges.instructionAt(point.position);
      if (point.edgeTo == Point::noEdge) {
        emit(group, Builder(function_, at->block(), point.isAfter() && !at->isTerminator() ? at->next() : at));
      } else {
        edges.push_back({at->block(), function_.blocks[point.edgeTo]});
        onEdges.push_back(group);
      }
    }
    std::vector<Block*> middles = splitEdges(function_, edges);
    for (size_t index = 0; index < middles.size(); ++index) {
      emit(onEdges[index], Builder(function_, *middles[index]->terminator()));
    }
  }

  /// The transfers at one point happen at once: so stores go first, and loads last.
  void emit(std::span<const Transfer> transfers, Builder builder) {
    std::vector<Move> moves;
    for (const Transfer& transfer : transfers) {
      RegClass regClass = function_.classOf(transfer.value);
      if (transfer.to == nullptr) {
        emitSpill(builder, allocation_.slotOf(transfer.value), transfer.from->assigned, regClass);
        context_.count("regalloc.spill");
      } else if (transfer.from != nullptr && transfer.from->assigned != transfer.to->assigned) {
        for (int part = 0; part < regClass.count; ++part) {
          moves.push_back({transfer.to->assigned.plus(part), transfer.from->assigned.plus(part), regClass.bytes});
        }
      }
    }
    emitParallelMoves(builder, moves);
    for (const Transfer& transfer : transfers) {
      if (transfer.from == nullptr) emitLoad(builder, transfer.value, transfer.to->assigned);
    }
  }

  /// A move waits until its destination has been read. A cycle is broken by parking one value on the stack.
  void emitParallelMoves(Builder& builder, std::vector<Move>& moves) {
    std::vector<std::pair<Move, SlotId>> parked;
    auto classOf = [](const Move& move) { return RegClass{move.to.bank(), static_cast<uint8_t>(move.bytes)}; };
    while (!moves.empty()) {
      auto ready = std::ranges::find_if(
          moves, [&](const Move& move) { return std::ranges::count(moves, move.to, &Move::from) == 0; });
      if (ready != moves.end()) {
        builder.copy(ready->to, ready->from, ready->bytes);
      } else {
        ready = moves.begin();
        parked.emplace_back(*ready, newSpillSlot(function_, classOf(*ready)));
        emitSpill(builder, parked.back().second, ready->from, classOf(*ready));
      }
      moves.erase(ready);
    }
    for (const auto& [move, slot] : parked) emitReload(builder, move.to, slot, classOf(move));
  }

  void emitLoad(Builder& builder, Reg value, Reg to) {
    const Instruction* constant = allocation_[value].constant;
    context_.count(constant != nullptr ? "regalloc.remat" : "regalloc.reload");
    if (constant == nullptr) {
      emitReload(builder, to, allocation_.slotOf(value), function_.classOf(value));
      return;
    }
    Instruction* again = builder.insert(function_.clone(*constant));
    (*again)[0].reg = to;
    again->location = {};
    if (checker_ != nullptr) checker_->noteRematerialised(again, value);
  }

  /// Takes the values in order of birth, and gives each the slot of one of its size that has died.
  void shareSlots() {
    std::vector<Reg> spilled;
    for (uint32_t index = 0; index < function_.registerCount(); ++index) {
      if (allocation_[Reg::virtualAt(index)].slot) spilled.push_back(Reg::virtualAt(index));
    }
    if (spilled.size() < 2) return;
    const LiveRanges& ranges = allocation_.ranges;
    std::ranges::stable_sort(spilled, {}, [&](Reg reg) { return ranges.of(reg).front().start; });
    std::vector<SlotId> shared(function_.slots.size());
    std::iota(shared.begin(), shared.end(), 0);
    std::multimap<std::pair<uint64_t, Position>, SlotId> bySizeAndEnd;
    for (Reg reg : spilled) {
      SlotId own = allocation_.slotOf(reg);
      uint64_t size = function_.slots[own].size;
      auto earliest = bySizeAndEnd.lower_bound({size, 0});
      if (earliest != bySizeAndEnd.end() && earliest->first <= std::pair(size, ranges.of(reg).front().start)) {
        shared[own] = earliest->second;
        bySizeAndEnd.erase(earliest);
        context_.count("regalloc.share-slot");
      }
      bySizeAndEnd.emplace(std::pair(size, ranges.of(reg).back().end), shared[own]);
    }
    for (const Block* block : function_.blocks) {
      for (Instruction& instruction : *block) {
        Anchor anchor = instruction.anchor();
        if (!anchor.isSlot() || shared[anchor.id] == anchor.id) continue;
        instruction.setAddress(spillAddress(function_, shared[anchor.id], instruction.address().offset));
      }
    }
  }

  Allocation& allocation_;
  MachineFunction& function_;
  const Context& context_;
  AllocationChecker* checker_;
};

}  // namespace

void applyAllocation(Allocation& allocation, AllocationChecker* checker) {
  Rewriter(allocation, checker).run();
}

}  // namespace backend
