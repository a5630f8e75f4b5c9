#include "midend/nest/distribute.h"

#include <algorithm>

#include "midend/analysis/purity.h"
#include "midend/context.h"
#include "midend/loop/building.h"
#include "midend/loop/trips.h"
#include "midend/nest/nest.h"
#include "midend/utils/cfg.h"

namespace midend {
namespace {

using namespace ir;

constexpr unsigned maxNestSize = 120;
constexpr int64_t minGain = cacheLineBytes / 2;

enum class Part : uint8_t { Before, Inner, After };

Part partOf(const Value* instruction, const Nest& nest) {
  if (nest.inner.loop->defines(instruction)) return Part::Inner;
  return instruction->block->id < nest.inner.loop->header->id ? Part::Before : Part::After;
}

/// Whether the value, or one computed from it, is used by another part, which would then have to read it again.
bool crossesParts(const Value* read, const Nest& nest) {
  std::vector<const Value*> derived{read};
  for (size_t i = 0; i < derived.size(); ++i) {
    for (const Use* use : derived[i]->uses()) {
      if (partOf(use->user, nest) != partOf(read, nest)) return true;
      if (std::ranges::find(derived, use->user) == derived.end()) derived.push_back(use->user);
    }
  }
  return false;
}

bool isLegal(const Nest& nest, LoopAnalyses& analyses) {
  for (const Value* first : nest.accesses) {
    for (const Value* second : nest.accesses) {
      if (first->is(Op::Load) && second->is(Op::Load)) continue;
      if (!analyses.alias.mayShareObject(first->operand(0), second->operand(0))) continue;
      if (first->is(Op::Load) && crossesParts(first, nest)) return false;
      if (partOf(first, nest) >= partOf(second, nest)) continue;
      if (!analyses.dependences().distance(first, second, nest.outer, *nest.outer.loop).isNeverOrForward()) {
        return false;
      }
    }
  }
  return true;
}

std::vector<Value*> accessesIn(Part part, const Nest& nest) {
  std::vector<Value*> accesses = nest.accesses;
  std::erase_if(accesses, [&](const Value* access) { return partOf(access, nest) != part; });
  return accesses;
}

bool hasStore(Part part, const Nest& nest) {
  return std::ranges::any_of(accessesIn(part, nest), [](const Value* access) { return access->is(Op::Store); });
}

bool shouldDistribute(const Nest& nest, LoopAnalyses& analyses) {
  if (!hasStore(Part::Inner, nest) || (!hasStore(Part::Before, nest) && !hasStore(Part::After, nest))) return false;
  if (!nest.isRectangular() || !carriesOnlyCounter(nest.outer) || !carriesOnlyCounter(nest.inner)) return false;
  if (nest.outer.loop->instructionCount() > maxNestSize || interchangeGain(nest) < minGain) return false;
  if (!hasExactTrips(nest.outer, &analyses.ranges()) || !hasExactTrips(nest.inner, &analyses.ranges())) return false;
  return isLegal(nest, analyses) &&
         analyses.dependences().allowsInterchange(accessesIn(Part::Inner, nest), nest.outer, nest.inner);
}

/// What fed the store goes too: it would now see other memory, and might trap.
void eraseWithOperands(Value* store) {
  Value* address = store->operand(0);
  Value* value = store->operand(1);
  store->erase();
  eraseIfDead(address);
  eraseIfDead(value);
}

void distribute(const Nest& nest) {
  hideFromDebugger(*nest.outer.loop);
  std::vector<Part> parts;
  for (Part part : {Part::Before, Part::Inner, Part::After}) {
    if (hasStore(part, nest)) parts.push_back(part);
  }
  const CountedLoop& outer = nest.outer;
  for (Part part : parts) {
    // The original is the last part. An empty cloner maps each value to itself.
    Cloner cloner(outer.body->function);
    if (part != parts.back()) {
      copyLoopBefore(outer, cloner);
      outer.counter->setOperand(outer.counter->incomingIndex(outer.loop->preheader()), outer.start);
    }
    std::vector<Value*> otherStores;
    for (Value* access : nest.accesses) {
      if (access->is(Op::Store) && partOf(access, nest) != part && partOf(access, nest) != Part::Inner) {
        otherStores.push_back(cloner[access]);
      }
    }
    for (Value* store : otherStores) eraseWithOperands(store);
    if (part != Part::Inner) replaceWithJump(cloner[nest.inner.loop->header], cloner[nest.inner.exit]);
  }
}

}  // namespace

bool distributeLoops(Function& function, Context& context) {
  if (!hasCycle(function)) return false;
  LoopAnalyses analyses(function);
  std::vector<Nest> chosen;
  for (Loop* loop : analyses.loops.innerFirst()) {
    std::optional<Nest> nest = asNest(*loop);
    if (nest && nest->inner.loop->isInnermost() && shouldDistribute(*nest, analyses)) {
      chosen.push_back(std::move(*nest));
    }
  }
  for (const Nest& nest : chosen) {
    context.remark(nest.outer.loop->location(), "distributed this loop over its statements");
    distribute(nest);
  }
  context.count("distribute.nest", chosen.size());
  return !chosen.empty();
}

}  // namespace midend
