#include "backend/debug/value_tracker.h"

#include <algorithm>
#include <set>

#include "backend/analysis/control_flow.h"
#include "backend/analysis/effects.h"
#include "backend/mir/target.h"

namespace backend {
namespace {

/// Keeps the cost of an instruction constant. The oldest holdings make room.
constexpr size_t maxHoldings = 192;
constexpr unsigned wordBytes = 8;

}  // namespace

ValueTracker::ValueTracker(const MachineFunction& function)
    : function_(function), debug_(*function.debug), liveness_(function), entryStates_(function.blocks.size()) {
  solve();
}

/// A block's state only shrinks once it has one, so this ends. Reverse postorder takes a join after all the ways into
/// it, where the order of the layout would take it again for each cold one.
void ValueTracker::solve() {
  entryStates_[0].emplace();
  std::vector<support::Node> order = support::DepthFirstSearch(graphOf(function_)).reversePostorder;
  std::vector<uint32_t> ranks(function_.blocks.size());
  for (uint32_t rank = 0; rank < order.size(); ++rank) ranks[order[rank]] = rank;
  std::set<uint32_t> pending = {0};
  while (!pending.empty()) {
    const Block* block = function_.blocks[order[pending.extract(pending.begin()).value()]];
    enterBlock(block);
    for (const Instruction& instruction : *block) step(instruction);
    std::ranges::sort(state_);
    for (const Block* successor : block->successors) {
      std::optional<State>& entry = entryStates_[successor->index];
      auto isLost = [&](const Holding& holding) { return !std::ranges::binary_search(state_, holding); };
      if (entry && std::erase_if(*entry, isLost) == 0) continue;
      if (!entry) entry = state_;
      pending.insert(ranks[successor->index]);
    }
  }
}

void ValueTracker::enterBlock(const Block* block) {
  state_ = entryStates_[block->index].value_or(State());
  auto births = debug_.bornAtStart.find(block);
  if (births == debug_.bornAtStart.end()) return;
  for (auto [value, reg] : births->second) {
    // Unless the code reads the register, a later pass may have found it needless to fill.
    bool isFilled = reg.isPhysical() && (block == function_.entry() || liveness_.liveIn(block).has(reg));
    bear(value, isFilled ? reg : Reg(), wordBytes);
  }
}

void ValueTracker::bear(uint32_t value, Reg reg, unsigned bytes) {
  std::erase_if(state_, [&](const Holding& holding) { return holding.value == value; });
  if (reg.isPhysical()) state_.push_back({value, reg, 0, bytes});
}

void ValueTracker::clobber(const Instruction& call) {
  UnitSet written = writtenUnits(function_, call);
  std::erase_if(state_, [&](const Holding& holding) {
    return holding.reg && written.overlaps(UnitSet::of(holding.reg, wordBytes));
  });
}

void ValueTracker::step(const Instruction& instruction) {
  State carried = carriedBy(instruction);
  clobber(instruction);
  if (instruction.mayStore() && instruction.hasAddress()) overwriteMemory(instruction);
  state_.insert(state_.end(), carried.begin(), carried.end());
  if (auto births = debug_.bornAfter.find(&instruction); births != debug_.bornAfter.end()) {
    for (auto [value, reg] : births->second) bear(value, reg ? reg : instruction.result(), wordBytes);
  }
  if (state_.size() > maxHoldings) state_.erase(state_.begin(), state_.end() - maxHoldings);
}

std::optional<int64_t> ValueTracker::spillOffset(const Instruction& instruction) const {
  Anchor object = instruction.facts().object;
  if (!object.isSlot() || function_.slots[object.id].kind != Slot::Kind::Spill) return {};
  auto found = debug_.slotOffsets.find(object.id);
  return found == debug_.slotOffsets.end() ? std::nullopt : std::optional(found->second);
}

/// The holdings that a copy, a spill or a reload adds.
ValueTracker::State ValueTracker::carriedBy(const Instruction& instruction) const {
  Holding from;
  Holding to;
  bool isPlainAccess = instruction.is(op::Load) || instruction.is(op::Store);
  std::optional<int64_t> slot = isPlainAccess ? spillOffset(instruction) : std::nullopt;
  if (instruction.is(op::Copy)) {
    from.reg = instruction[1].reg;
    to.reg = instruction[0].reg;
  } else if (!slot || function_.slots[instruction.facts().object.id].size > wordBytes) {
    return {};
  } else if (instruction.is(op::Load)) {
    from.offset = *slot;
    to.reg = instruction[0].reg;
  } else if (instruction[1].isReg()) {
    from.reg = instruction[1].reg;
    to.offset = *slot;
  } else {
    return {};
  }
  State carried;
  for (const Holding& held : state_) {
    if (held.reg != from.reg || held.offset != from.offset) continue;
    carried.push_back({held.value, to.reg, to.offset, std::min<unsigned>(held.bytes, instruction.shape.bytes)});
  }
  return carried;
}

void ValueTracker::overwriteMemory(const Instruction& store) {
  Address address = store.address();
  std::optional<int64_t> start = spillOffset(store);
  int64_t bytes = start ? static_cast<int64_t>(function_.slots[store.facts().object.id].size) : 0;
  if (address.base == slotBaseOf(function_) && !address.index) {
    start = debug_.baseOffset + address.offset;
    bytes = store.accessBytes();
  }
  if (!start) return;
  std::erase_if(state_, [&](const Holding& held) {
    return !held.reg && held.offset < *start + bytes && *start < held.offset + held.bytes;
  });
}

/// A spill slot is preferred, since it tends to last longer.
const ValueTracker::Holding* ValueTracker::find(uint32_t value, uint64_t bytes) const {
  const Holding* best = nullptr;
  for (const Holding& holding : state_) {
    if (holding.value == value && holding.bytes >= bytes && (best == nullptr || !holding.reg)) best = &holding;
  }
  return best;
}

}  // namespace backend
