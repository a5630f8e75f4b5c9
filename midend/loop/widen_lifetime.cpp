#include "midend/loop/widen_lifetime.h"

#include <algorithm>

#include "midend/analysis/loops.h"
#include "midend/context.h"
#include "midend/ir/builder.h"

namespace midend {
namespace {

using namespace ir;

/// How much a frame may grow for one loop, beyond the largest of its slots.
constexpr int64_t maxAddedBytes = 256;

/// The slots whose lifetime starts in the loop. None if it makes a call, since no pass reorders such a loop.
std::vector<Value*> slotsStartedIn(const Loop& loop) {
  std::vector<Value*> slots;
  for (const Block* block : loop.blocks) {
    for (const Value* instruction : block->instructions()) {
      if (instruction->is(Op::Call)) return {};
      if (instruction->is(Op::LifetimeStart)) slots.push_back(instruction->operand(0));
    }
  }
  return slots;
}

bool isCheapToWiden(std::span<Value* const> slots) {
  int64_t total = 0;
  int64_t largest = 0;
  for (const Value* slot : slots) {
    total += slot->slotBytes();
    largest = std::max(largest, slot->slotBytes());
  }
  return total - largest <= maxAddedBytes;
}

/// The slot's markers in the loop, if its one start is in the body and every iteration passes an end after it.
std::vector<Value*> markersWithin(const Loop& loop, const Value* slot) {
  std::vector<Value*> markers;
  for (const Use* use : slot->uses()) {
    Value* user = use->user;
    if (user->is(Op::LifetimeStart) || (user->is(Op::LifetimeEnd) && loop.defines(user))) markers.push_back(user);
  }
  auto isInBody = [&](const Value* marker) { return loop.defines(marker) && marker->block != loop.header; };
  if (!std::ranges::all_of(markers, isInBody) || std::ranges::count(markers, Op::LifetimeStart, &Value::op) != 1) {
    return {};
  }
  const Value* start = *std::ranges::find(markers, Op::LifetimeStart, &Value::op);
  auto closesIteration = [&](const Value* marker) {
    return marker != start && loop.alwaysRuns(marker->block) && loop.forest->dominators().dominates(start, marker);
  };
  return std::ranges::any_of(markers, closesIteration) ? markers : std::vector<Value*>();
}

/// The block after a loop that only its header leaves, if nothing else leads there; or null.
Block* onlyExitOf(const Loop& loop) {
  if (!loop.header->terminator()->is(Op::Branch) || !loop.exitsOnlyFromHeader()) return nullptr;
  for (Block* successor : loop.header->successors()) {
    if (!loop.contains(successor) && successor->onlyPredecessor()) return successor;
  }
  return nullptr;
}

}  // namespace

bool widenLifetimes(Function& function, Context& context) {
  if (function.slots().empty() || !hasCycle(function)) return false;
  Loops loops(function);
  unsigned widened = 0;
  for (const Loop* loop : loops.innerFirst()) {
    Block* exit = loop->preheader() ? onlyExitOf(*loop) : nullptr;
    std::vector<Value*> slots = exit ? slotsStartedIn(*loop) : std::vector<Value*>();
    if (!isCheapToWiden(slots)) continue;
    for (Value* slot : slots) {
      std::vector<Value*> markers = markersWithin(*loop, slot);
      if (markers.empty()) continue;
      for (Value* marker : markers) marker->erase();
      Builder(loop->preheader()->terminator()).lifetimeStart(slot);
      Builder(exit->firstNonPhi()).lifetimeEnd(slot);
      ++widened;
    }
  }
  context.count("widen-lifetime.slot", widened);
  return widened > 0;
}

}  // namespace midend
