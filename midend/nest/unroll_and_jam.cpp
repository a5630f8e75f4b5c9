#include "midend/nest/unroll_and_jam.h"

#include <algorithm>

#include "midend/analysis/cost.h"
#include "midend/analysis/purity.h"
#include "midend/context.h"
#include "midend/loop/building.h"
#include "midend/nest/nest.h"
#include "midend/utils/emit.h"

namespace midend {
namespace {

using namespace ir;

constexpr unsigned factor = 4;
constexpr unsigned maxInnerSize = 24;
constexpr size_t maxOuterInstructions = 24;
/// The copies update an element one after another. With a longer chain, that costs more than their loads would.
constexpr unsigned maxChainCost = 5;
/// More accesses than this in the inner loop would need more registers for addresses than there are.
constexpr size_t maxAccessesWithSums = 4;

/// The cost of the longest chain from a load of what `store` overwrites to `value`; nothing if there is none.
std::optional<unsigned> chainCost(const Value* value, const Value* store, unsigned depth) {
  if (value->is(Op::Load)) return value->operand(0) == store->operand(0) ? std::optional(0U) : std::nullopt;
  if (value->block != store->block || !isPure(value) || depth > maxChainCost) return std::nullopt;
  std::optional<unsigned> longest;
  for (const Value* operand : value->operands()) longest = std::max(longest, chainCost(operand, store, depth + 1));
  return longest ? std::optional(*longest + costOf(value)) : std::nullopt;
}

bool updatesSameElements(const Nest& nest) {
  return std::ranges::any_of(nest.accesses, [&](const Value* access) {
    uint64_t along = strideAlong(access, nest.inner);
    return access->is(Op::Store) && strideAlong(access, nest.outer) == 0 && along != 0 && along < cacheLineBytes;
  });
}

/// Whether the inner loop gathers into one variable or element, and reads something that every outer iteration does.
bool hasSumWithSharedLoad(const Nest& nest) {
  const Loop& inner = *nest.inner.loop;
  std::vector<Value*> accesses = nest.accesses;
  std::erase_if(accesses, [&](const Value* access) { return !inner.defines(access); });
  auto sums = std::ranges::count_if(
      accesses, [&](const Value* access) { return access->is(Op::Store) && !inner.defines(access->operand(0)); });
  for (const Value* phi : inner.header->phis()) sums += phi != nest.inner.counter ? 1 : 0;
  auto isShared = [&](const Value* access) {
    return strideAlong(access, nest.outer) == 0 && strideAlong(access, nest.inner) != 0;
  };
  return sums == 1 && accesses.size() <= maxAccessesWithSums && std::ranges::any_of(accesses, isShared);
}

bool outerIterationsAreIndependent(const Nest& nest, const Dependences& dependences) {
  for (const Value* store : nest.accesses) {
    auto isIndependent = [&](const Value* other) {
      return dependences.distance(store, other, nest.outer, *nest.outer.loop).isNeverOrZero();
    };
    if (store->is(Op::Store) && !std::ranges::all_of(nest.accesses, isIndependent)) return false;
  }
  return true;
}

bool shouldJam(const Nest& nest, LoopAnalyses& analyses) {
  const Loop& inner = *nest.inner.loop;
  if (inner.blocks.size() != 2 || inner.instructionCount() > maxInnerSize || nest.inner.body->hasPhis()) return false;
  if (nest.before.size() + nest.after.size() > maxOuterInstructions) return false;
  if (std::ranges::any_of(nest.accesses, [](const Value* access) { return accessType(access).isVector(); })) {
    return false;
  }
  if (!nest.isRectangular() || !carriesOnlyCounter(nest.outer)) return false;
  auto isSlowUpdate = [&](const Value* access) {
    return access->is(Op::Store) && strideAlong(access, nest.outer) == 0 &&
           chainCost(access->operand(1), access, 0) > maxChainCost;
  };
  if (std::ranges::any_of(nest.accesses, isSlowUpdate)) return false;
  if (!updatesSameElements(nest) && !hasSumWithSharedLoad(nest)) return false;
  if (nest.outer.expectedMaxTrips(analyses.ranges()) < 2 * uint64_t{factor}) return false;
  Dependences dependences = analyses.dependences();
  if (outerIterationsAreIndependent(nest, dependences)) return true;
  return nest.isPerfect(analyses.alias) && dependences.allowsInterchange(nest.accesses, nest.outer, nest.inner);
}

void jamInnerLoop(const CountedLoop& counted, std::span<Cloner> copies, Builder& builder) {
  builder.location = counted.loop->location();
  NewLoop inner(builder, countingOf(counted));
  for (Cloner& copy : copies) {
    for (const Value* phi : counted.loop->header->phis()) {
      copy.map(phi, phi == counted.counter ? inner.counter
                                           : inner.addPhi(copy[phi->incomingFrom(counted.loop->preheader())]));
    }
    for (const Value* instruction : LinkedRange(counted.body->first(), counted.body->terminator())) {
      copy.clone(instruction, builder);
    }
    for (Value* phi : counted.loop->header->phis()) {
      if (phi != counted.counter) copy[phi]->addIncoming(copy[phi->incomingFrom(counted.body)], builder.block());
    }
  }
  inner.close(builder);
}

void jam(const Nest& nest) {
  const CountedLoop& outer = nest.outer;
  Prologue prologue(*outer.loop);
  Builder& builder = prologue.builder;
  Counting groups = emitCountingByGroups(builder, outer, factor);
  NewLoop jammed(builder, groups);

  std::vector<Cloner> copies(factor, Cloner(builder.function()));
  for (unsigned i = 0; i < factor; ++i) {
    copies[i].map(outer.counter, emitBinaryWith(builder, Op::Add, jammed.counter, outer.step * i));
    for (const Value* instruction : nest.before) copies[i].clone(instruction, builder);
  }
  jamInnerLoop(nest.inner, copies, builder);
  for (Cloner& copy : copies) {
    for (const Value* instruction : nest.after) copy.clone(instruction, builder);
  }
  jammed.close(builder);
  prologue.setStart(outer.counter, groups.bound);
  prologue.close();
  outer.loop->header->terminator()->isShortLoop = true;
}

}  // namespace

bool unrollAndJam(Function& function, Context& context) {
  if (!hasCycle(function)) return false;
  LoopAnalyses analyses(function);
  std::vector<Nest> chosen;
  for (Loop* loop : analyses.loops.innerFirst()) {
    std::optional<Nest> nest = asNest(*loop);
    if (nest && shouldJam(*nest, analyses)) chosen.push_back(std::move(*nest));
  }
  for (const Nest& nest : chosen) {
    context.remark(nest.outer.loop->location(), "unrolled this loop and jammed the copies of the one inside it");
    hideFromDebugger(*nest.outer.loop);
    jam(nest);
  }
  context.count("unroll-and-jam.nest", chosen.size());
  return !chosen.empty();
}

}  // namespace midend
