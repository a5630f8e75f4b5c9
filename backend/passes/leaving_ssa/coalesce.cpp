#include "backend/passes/leaving_ssa/coalesce.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "backend/analysis/control_flow.h"
#include "backend/analysis/effects.h"
#include "backend/mir/context.h"
#include "backend/mir/debug_values.h"
#include "backend/mir/target.h"
#include "backend/regalloc/live_ranges.h"

namespace backend {
namespace {

/// Removing the only copy in a block on an edge removes a jump too.
constexpr double edgeBlockBonus = 1.5;

/// Where a register's definitions are.
struct Definitions {
  Instruction* last = nullptr;
  unsigned count = 0;
  unsigned uses = 0;
  const Block* lastReadIn = nullptr;
  /// They are all in one block, which does not read the register before them. Elsewhere it then has a single value.
  bool isSettled = true;
};

std::vector<Definitions> findDefinitions(const MachineFunction& function) {
  std::vector<Definitions> registers(function.registerCount());
  for (const Block* block : function.blocks) {
    for (Instruction& instruction : *block) {
      for (const Operand& operand : instruction.operands) {
        if (!operand.isVirtual() || operand.isDef) continue;
        ++registers[operand.reg.index()].uses;
        registers[operand.reg.index()].lastReadIn = block;
      }
      for (const Operand& operand : instruction.operands) {
        if (!operand.isVirtual() || !operand.isDef) continue;
        Definitions& entry = registers[operand.reg.index()];
        bool isReadAbove = entry.lastReadIn == block || function.keepsOtherParts(operand);
        if (entry.last != nullptr ? entry.last->block() != block : isReadAbove) entry.isSettled = false;
        entry.last = &instruction;
        ++entry.count;
      }
    }
  }
  return registers;
}

/// `%0 = imm 5; %1 = copy %0` becomes `%1 = imm 5`, which is as cheap and keeps nothing alive.
bool rematerialiseCopies(MachineFunction& function, const Context& context, std::vector<Definitions>& registers) {
  std::vector<Instruction*> unused;
  unsigned replaced = 0;
  for (Block* block : function.blocks) {
    for (Instruction& copy : *block) {
      if (!copy.is(op::Copy) || !copy[1].isVirtual() || copy[0].isUndefined || function.keepsOtherParts(copy[0])) {
        continue;
      }
      Definitions& source = registers[copy[1].reg.index()];
      const Instruction* constant = source.last;
      if (source.count != 1 || !isRematerialisable(*constant) || !function.target.isCheap(*constant)) continue;
      if ((*constant)[0].bytes != copy[0].bytes || constant->shape.count != copy.shape.count) continue;
      Instruction* again = function.clone(*constant);
      (*again)[0].reg = copy.result();
      block->insert(&copy, again);
      copy.erase();
      if (--source.uses == 0) unused.push_back(source.last);
      ++replaced;
    }
  }
  for (Instruction* constant : unused) constant->erase();
  context.count("coalesce.remat", replaced);
  return replaced > 0;
}

/// Joins registers into groups, by union-find. Two groups may overlap wherever they hold the same value, so each
/// segment of a live range is first given a value number.
class Coalescer {
 public:
  Coalescer(MachineFunction& function, const Context& context, std::vector<Definitions> definitions)
      : function_(function),
        context_(context),
        flow_(function),
        ranges_(function),
        definitions_(std::move(definitions)),
        leaders_(function.registerCount()),
        groups_(function.registerCount(), &arena_),
        isCopied_(function.registerCount()) {
    std::iota(leaders_.begin(), leaders_.end(), 0);
  }

  bool run() {
    findCopies();
    if (copies_.empty()) return false;
    numberValues();
    std::ranges::stable_sort(copies_, std::greater(), &Copy::weight);
    for (const Copy& copy : copies_) join(leaderOf(copy.destination), leaderOf(copy.source));
    return rename();
  }

 private:
  /// Equal numbers mean equal bits. 0 is equal to nothing, not even itself.
  using ValueNumber = uint32_t;

  /// What a register holds through one segment.
  struct Contents {
    Position end = 0;
    ValueNumber value = 0;
    /// If a narrow copy made it: the wider value, and the register that it was read from.
    ValueNumber narrows = 0;
    Reg source;
  };
  /// The live range of one or more joined registers, by start.
  using Group = std::pmr::map<Position, Contents>;

  struct Copy {
    Reg destination;
    Reg source;
    double weight;
  };

  bool isJoinable(const Instruction& copy) const {
    if (!copy.is(op::Copy) || !copy[0].isVirtual() || !copy[1].isVirtual() || copy[1].isUndefined) return false;
    return copy[0].count == function_.classOf(copy[0].reg).count &&
           copy[1].count == function_.classOf(copy[1].reg).count;
  }

  void findCopies() {
    for (const Block* block : function_.blocks) {
      bool holdsOnlyCopies = true;
      for (Instruction& instruction : block->reversed()) {
        holdsOnlyCopies = holdsOnlyCopies && (instruction.is(op::Jump) || instruction.is(op::Copy));
        if (!isJoinable(instruction)) continue;
        copies_.push_back(
            {instruction[0].reg, instruction[1].reg, flow_.frequency(block) * (holdsOnlyCopies ? edgeBlockBonus : 1)});
        isCopied_[instruction[0].reg.index()] = isCopied_[instruction[1].reg.index()] = true;
      }
    }
  }

  /// In reverse postorder, so that a source is numbered before its copies.
  void numberValues() {
    for (uint32_t index = 0; index < function_.registerCount(); ++index) {
      if (!isCopied_[index]) continue;
      for (Segment segment : ranges_.of(Reg::virtualAt(index))) {
        groups_[index].emplace_hint(groups_[index].end(), segment.start, Contents{segment.end, 0, 0, Reg()});
      }
    }
    for (support::Node node : flow_.cycles.reversePostorder()) {
      for (const Instruction& instruction : *function_.blocks[node]) {
        for (const Operand& operand : instruction.operands) {
          if (operand.isDef && operand.isVirtual() && isCopied_[operand.reg.index()]) {
            numberDefinition(instruction, operand.reg);
          }
        }
      }
    }
  }

  Contents& contentsAt(Reg reg, Position position) {
    return std::prev(groups_[reg.index()].upper_bound(position))->second;
  }

  void numberDefinition(const Instruction& instruction, Reg reg) {
    Contents& contents = contentsAt(reg, instruction.position + writeOffset);
    const Definitions& definitions = definitions_[reg.index()];
    // Past the end of the block, other definitions may flow into the same segment.
    if (!definitions.isSettled && contents.end > ranges_.endOf(instruction.block())) return;
    contents.value = ++lastValue_;
    if (isJoinable(instruction)) {
      Reg source = instruction[1].reg;
      ValueNumber copied = contentsAt(source, instruction.position).value;
      if (instruction.shape.bytes < function_.classOf(source).bytes) {
        contents.narrows = copied;
        contents.source = source;
      } else if (copied != 0) {
        contents.value = copied;
      }
    }
    if (!definitions.isSettled || definitions.last != &instruction) return;
    // A segment that starts at the top of a block, and not at a definition, carries this same value.
    for (auto& [start, other] : groups_[reg.index()]) {
      if (start == gapAtOrBefore(start)) other = {other.end, contents.value, contents.narrows, contents.source};
    }
  }

  uint32_t leaderOf(Reg reg) {
    uint32_t index = reg.index();
    while (leaders_[index] != index) index = leaders_[index] = leaders_[leaders_[index]];
    return index;
  }

  /// A narrow copy left in place would destroy the upper bits, so this holds only if the join removes that copy.
  bool isLowPartOf(const Contents& narrow, const Contents& wide, uint32_t wideGroup) {
    return narrow.narrows != 0 && narrow.narrows == wide.value && leaderOf(narrow.source) == wideGroup;
  }

  static Group::iterator firstOverlapping(Group& group, Position start) {
    auto found = group.upper_bound(start);
    return found != group.begin() && std::prev(found)->second.end > start ? std::prev(found) : found;
  }

  bool interfere(uint32_t small, uint32_t large) {
    for (const auto& [start, mine] : groups_[small]) {
      for (auto it = firstOverlapping(groups_[large], start); it != groups_[large].end() && it->first < mine.end;
           ++it) {
        const Contents& theirs = it->second;
        bool areEqual = mine.value != 0 && mine.value == theirs.value;
        if (!areEqual && !isLowPartOf(mine, theirs, large) && !isLowPartOf(theirs, mine, small)) return true;
      }
    }
    return false;
  }

  void join(uint32_t small, uint32_t large) {
    if (groups_[small].size() > groups_[large].size()) std::swap(small, large);
    if (small == large || interfere(small, large)) return;
    Group& group = groups_[large];
    for (const auto& [ownStart, own] : groups_[small]) {
      Position start = ownStart;
      Contents merged = own;
      auto it = firstOverlapping(group, start);
      for (; it != group.end() && it->first < own.end; it = group.erase(it)) {
        start = std::min(start, it->first);
        // Where a value meets its own low part, nothing more is claimed.
        merged = {std::max(merged.end, it->second.end), merged.value == it->second.value ? merged.value : 0, 0, Reg()};
      }
      group.emplace_hint(it, start, merged);
    }
    groups_[small].clear();
    leaders_[small] = large;
    RegClass regClass = function_.classOf(Reg::virtualAt(large));
    regClass.bytes = std::max(regClass.bytes, function_.classOf(Reg::virtualAt(small)).bytes);
    function_.setClass(Reg::virtualAt(large), regClass);
  }

  void renameDebugValues() {
    for (auto& [block, births] : function_.debug->bornAtStart) {
      for (DebugValues::Birth& birth : births) {
        if (birth.reg.isVirtual()) birth.reg = Reg::virtualAt(leaderOf(birth.reg));
      }
    }
  }

  bool rename() {
    if (function_.debug) renameDebugValues();
    unsigned removed = 0;
    for (const Block* block : function_.blocks) {
      for (Instruction& instruction : *block) {
        for (Operand& operand : instruction.operands) {
          if (operand.isVirtual()) operand.reg = Reg::virtualAt(leaderOf(operand.reg));
        }
        if (!isJoinable(instruction) || instruction[0].reg != instruction[1].reg) continue;
        instruction.erase();
        ++removed;
      }
    }
    context_.count("coalesce.joined", removed);
    return removed > 0;
  }

  MachineFunction& function_;
  const Context& context_;
  ControlFlow flow_;
  LiveRanges ranges_;
  std::vector<Definitions> definitions_;
  std::vector<uint32_t> leaders_;
  std::pmr::monotonic_buffer_resource arena_;
  std::pmr::vector<Group> groups_;
  std::vector<bool> isCopied_;
  std::vector<Copy> copies_;
  ValueNumber lastValue_ = 0;
};

}  // namespace

bool runCoalesce(MachineFunction& function, Context& context) {
  std::vector<Definitions> definitions = findDefinitions(function);
  bool changed = rematerialiseCopies(function, context, definitions);
  if (changed) definitions = findDefinitions(function);
  return Coalescer(function, context, std::move(definitions)).run() || changed;
}

}  // namespace backend
