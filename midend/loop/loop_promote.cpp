#include "midend/loop/loop_promote.h"

#include <algorithm>

#include "midend/analysis/objects.h"
#include "midend/analysis/purity.h"
#include "midend/context.h"
#include "midend/ir/builder.h"
#include "midend/ir/debug_values.h"
#include "midend/loop/building.h"
#include "midend/loop/first_iteration.h"
#include "midend/loop/loop_form.h"
#include "midend/utils/cfg.h"
#include "midend/utils/ssa_repair.h"

namespace midend {
namespace {

using namespace ir;

constexpr size_t maxStores = 400;
constexpr size_t maxExits = 8;
/// More would only be spilled again. With a call in the loop, fewer registers survive.
constexpr size_t maxLocations = 10;
constexpr size_t maxLocationsAcrossCalls = 3;

struct Location {
  std::vector<Value*> accesses;
  bool needsFlag;
};

struct Promotion {
  const Loop* loop;
  std::vector<Location> locations;
};

std::vector<std::pair<Block*, Block*>> exitEdgesOf(const Loop& loop) {
  std::vector<std::pair<Block*, Block*>> edges;
  for (Block* block : loop.blocks) {
    for (Block* successor : distinctSuccessors(block)) {
      if (!loop.contains(successor)) edges.emplace_back(block, successor);
    }
  }
  return edges;
}

class LocationFinder {
 public:
  LocationFinder(Loop& loop, LoopAnalyses& analyses) : loop_(loop), analyses_(analyses) {}

  std::vector<Location> find() {
    size_t limit = maxLocations;
    std::vector<const Value*> stores;
    for (const Block* block : loop_.blocks) {
      for (Value* instruction : block->instructions()) {
        if (instruction->is(Op::Store) && isPlainAccess(instruction)) stores.push_back(instruction);
        if (instruction->is(Op::Call)) limit = maxLocationsAcrossCalls;
        if (stores.size() > maxStores) return {};
      }
    }
    std::vector<Location> locations;
    std::vector<const Value*> tried;
    for (const Value* store : stores) {
      if (loop_.defines(store->operand(0)) || std::ranges::count(tried, store->operand(0)) > 0) {
        continue;
      }
      tried.push_back(store->operand(0));
      if (std::optional<Location> location = examine(store)) locations.push_back(std::move(*location));
      if (locations.size() == limit) break;
    }
    return locations;
  }

 private:
  std::optional<Location> examine(const Value* store) {
    MemoryRange range = rangeOf(store);
    std::vector<Value*> accesses;
    std::vector<Value*> neighbours;
    bool hasOtherKind = analyses_.memory.mayTouchIn(loop_, range, [&](Value* other) {
      if (!isPlainAccess(other)) return false;
      bool isSame = other->operand(0) == range.pointer && accessType(other) == accessType(store);
      (isSame ? accesses : neighbours).push_back(other);
      return true;
    });
    if (hasOtherKind || std::ranges::count(accesses, store) == 0) return std::nullopt;
    // Each access by itself, since what keeps two apart may be a branch above only one of them.
    for (const Value* neighbour : neighbours) {
      auto isApart = [&](const Value* access) { return analyses_.dependences().areApart(access, neighbour, loop_); };
      if (!std::ranges::all_of(accesses, isApart)) return std::nullopt;
    }
    if (!first_) first_.emplace(loop_, analyses_);
    auto isCertain = [&](const Value* access) { return first_->runs(access); };
    auto isCertainStore = [&](const Value* access) { return access->is(Op::Store) && first_->runs(access); };
    if (!isAlwaysValid(range.pointer, range.bytes) && std::ranges::none_of(accesses, isCertain)) return std::nullopt;
    bool needsFlag = !analyses_.alias.toleratesRewrite(store) && std::ranges::none_of(accesses, isCertainStore);
    return Location{std::move(accesses), needsFlag};
  }

  Loop& loop_;
  LoopAnalyses& analyses_;
  std::optional<FirstIteration> first_;
};

void promote(const Loop& loop, const Location& location, std::span<Value* const> exitJumps, SsaRepair& repair) {
  Value* address = location.accesses[0]->operand(0);
  Type type = accessType(location.accesses[0]);
  Value* variable = repair.createVariable(type);
  Value* isDirty = location.needsFlag ? repair.createVariable(i32) : nullptr;
  Builder before(loop.preheader()->terminator());
  before.store(variable, before.load(type, address));
  if (isDirty) before.store(isDirty, before.constant(i32, 0));
  DebugValues* debug = loop.header->function.debug.get();
  for (Value* access : location.accesses) {
    if (debug != nullptr && access->is(Op::Store)) debug->noteMoving(access, access->block);
    access->setOperand(0, variable);
    if (isDirty && access->is(Op::Store)) Builder(access).store(isDirty, before.constant(i32, 1));
  }
  for (Value* jump : exitJumps) {
    Builder after(jump);
    if (isDirty) {
      after.moveToEnd(jump->block);
      Block* rest = moveTailToNewBlock(jump);
      Block* writeBack = rest->function.createBlock();
      after.branch(after.compare(Predicate::Ne, after.load(i32, isDirty), after.constant(i32, 0)), writeBack, rest);
      after.moveToEnd(writeBack);
      after.moveBefore(after.jump(rest));
    }
    after.store(address, after.load(type, variable));
  }
}

/// Promotes in loops that do not overlap, outermost first.
bool promoteOnce(Function& function, Context& context) {
  LoopAnalyses analyses(function);
  std::vector<Promotion> promotions;
  for (std::vector<Loop*> pending = analyses.loops.outermost(); !pending.empty();) {
    Loop* loop = pending.back();
    pending.pop_back();
    std::vector<Location> locations =
        isPrepared(*loop) ? LocationFinder(*loop, analyses).find() : std::vector<Location>();
    if (locations.empty() || exitEdgesOf(*loop).size() > maxExits) {
      pending.insert(pending.end(), loop->children.begin(), loop->children.end());
    } else {
      promotions.push_back({loop, std::move(locations)});
    }
  }
  SsaRepair repair(function);
  for (const auto& [loop, locations] : promotions) {
    std::vector<Value*> exitJumps;
    for (auto [from, to] : exitEdgesOf(*loop)) exitJumps.push_back(splitEdge(from, to)->terminator());
    for (const Location& location : locations) promote(*loop, location, exitJumps, repair);
    context.count("loop-promote.location", locations.size());
  }
  repair.finish();
  return !promotions.empty();
}

}  // namespace

bool promoteInLoops(Function& function, Context& context) {
  if (!hasCycle(function) || !promoteOnce(function, context)) return false;
  // The loops inside those just done may have locations of their own.
  function.normalize();
  promoteOnce(function, context);
  return true;
}

}  // namespace midend
