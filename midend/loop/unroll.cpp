#include "midend/loop/unroll.h"

#include <algorithm>

#include "midend/analysis/cost.h"
#include "midend/analysis/objects.h"
#include "midend/analysis/purity.h"
#include "midend/context.h"
#include "midend/loop/analyses.h"
#include "midend/loop/building.h"
#include "midend/utils/emit.h"

namespace midend {
namespace {

using namespace ir;

// Sizes are the body's cost times the number of copies.
constexpr uint64_t maxTinyTrips = 7;
constexpr uint64_t maxTinySize = 120;
constexpr uint64_t maxTableSize = 640;
constexpr uint64_t maxShortTrips = 32;
constexpr uint64_t maxShortSize = 200;
constexpr uint64_t maxPartialSize = 36;
constexpr unsigned maxFactor = 4;
/// How often a partly unrolled loop must be able to go round.
constexpr uint64_t minRounds = 4;

struct Body {
  uint64_t cost = 0;
  bool hasCall = false;
  bool hasVectors = false;
};

Body measure(const CountedLoop& counted) {
  Body body;
  for (const Block* block : std::span(counted.loop->blocks).subspan(1)) {
    for (const Value* instruction : block->instructions()) {
      if (instruction != counted.next) body.cost += costOf(instruction);
      body.hasCall |= instruction->is(Op::Call) || instruction->is(Op::Fill) || instruction->is(Op::Copy);
      body.hasVectors |= instruction->type.isVector();
    }
  }
  body.cost = std::max<uint64_t>(body.cost, 1);
  return body;
}

/// Whether the loop only indexes local arrays by its counter, and unrolling it would show what their elements hold:
/// it completes an array that otherwise gets only constants, or reads one that constants have mostly filled.
bool settlesLocalArray(const CountedLoop& counted, uint64_t trips) {
  auto isByCounter = [&](Value* pointer) {
    FlatAddress flat = flatten(pointer);
    return flat.base->is(Op::Slot) && flat.offset.terms().size() == 1 && flat.offset.factorOf(counted.counter) != 0;
  };
  auto isKnown = [](const Value* write) {
    return stripOffsets(write->operand(0)).base->is(Op::Slot) && write->operand(1)->isConstant();
  };
  auto isInLoop = [&](const Value* write) { return counted.loop->defines(write); };
  std::vector<Value*> accesses = plainAccessesOf(*counted.loop).value_or(std::vector<Value*>());
  return !accesses.empty() && std::ranges::all_of(accesses, [&](const Value* access) {
    if (!isByCounter(access->operand(0))) return false;
    PointerUses uses = usesOfPointer(flatten(access->operand(0)).base);
    auto known = static_cast<uint64_t>(std::ranges::count_if(uses.writes, isKnown));
    auto inLoop = static_cast<uint64_t>(std::ranges::count_if(uses.writes, isInLoop));
    return !uses.isPassedOn && (inLoop > 0 ? known + inLoop == uses.writes.size() : 2 * known >= trips);
  });
}

std::vector<Value*> startValues(const Loop& loop, const Prologue& prologue) {
  std::vector<Value*> values;
  for (const Value* phi : loop.header->phis()) values.push_back(prologue.startOf(phi));
  return values;
}

void resumeWith(const Loop& loop, std::span<Value* const> values, Prologue& prologue) {
  size_t position = 0;
  for (Value* phi : loop.header->phis()) prologue.setStart(phi, values[position++]);
  prologue.close();
}

void unrollWholly(const CountedLoop& counted, uint64_t trips) {
  Prologue prologue(*counted.loop);
  std::vector<Value*> values = startValues(*counted.loop, prologue);
  for (uint64_t i = 0; i < trips; ++i) emitIteration(prologue.builder, counted, values);
  resumeWith(*counted.loop, values, prologue);
  removeIterations(counted);
}

void unrollPartly(const CountedLoop& counted, unsigned factor) {
  const Loop& loop = *counted.loop;
  Prologue prologue(loop);
  Builder& builder = prologue.builder;
  Counting groups = emitCountingByGroups(builder, counted, factor);
  NewLoop unrolled(builder, groups);
  std::vector<Value*> phis;
  for (const Value* phi : loop.header->phis()) {
    phis.push_back(phi == counted.counter ? unrolled.counter : unrolled.addPhi(prologue.startOf(phi)));
  }
  std::vector<Value*> values = phis;
  for (unsigned i = 0; i < factor; ++i) emitIteration(builder, counted, values);
  for (size_t i = 0; i < phis.size(); ++i) {
    if (phis[i] != unrolled.counter) phis[i]->addIncoming(values[i], builder.block());
  }
  unrolled.close(builder);
  std::ranges::replace(phis, unrolled.counter, groups.bound);
  resumeWith(loop, phis, prologue);
  loop.header->terminator()->isShortLoop = true;
}

bool isShortEnough(uint64_t trips, const Body& body) {
  return trips <= 1 || (trips <= maxShortTrips && trips * body.cost <= maxShortSize && !body.hasCall);
}

unsigned partialFactor(const CountedLoop& counted, const Body& body, const Ranges& ranges) {
  if (body.hasCall || body.hasVectors) return 1;
  for (const Loop* loop = counted.loop; loop; loop = loop->parent) {
    if (isShortLoop(*loop)) return 1;
  }
  unsigned factor = maxFactor;
  uint64_t trips = counted.expectedMaxTrips(ranges);
  while (factor > 1 && (factor * body.cost > maxPartialSize || trips < minRounds * factor)) factor /= 2;
  return factor;
}

std::vector<CountedLoop> innermostCountedLoops(const Loops& loops) {
  std::vector<CountedLoop> found;
  for (Loop* loop : loops.innerFirst()) {
    std::optional<CountedLoop> counted = loop->isInnermost() ? asPlainCounted(*loop) : std::nullopt;
    if (counted) found.push_back(*counted);
  }
  return found;
}

bool unrollTinyOnce(Function& function, Context& context) {
  if (!hasCycle(function)) return false;
  Loops loops(function);
  bool changed = false;
  for (const CountedLoop& counted : innermostCountedLoops(loops)) {
    std::optional<uint64_t> trips = counted.constantTrips();
    if (!trips || *trips > maxTableSize || (*trips > 1 && isTooLargeToGrow(function))) continue;
    uint64_t size = *trips * measure(counted).cost;
    bool isTiny = *trips <= 1 || (*trips <= maxTinyTrips && size <= maxTinySize);
    if (!isTiny && (size > maxTableSize || !settlesLocalArray(counted, *trips))) continue;
    unrollWholly(counted, *trips);
    context.count("unroll-tiny.loop");
    changed = true;
  }
  return changed;
}

}  // namespace

bool unrollTinyLoops(Function& function, Context& context) {
  if (!unrollTinyOnce(function, context)) return false;
  // The loops around those are innermost now.
  function.normalize();
  unrollTinyOnce(function, context);
  return true;
}

bool unrollLoops(Function& function, Context& context) {
  if (!hasCycle(function) || isTooLargeToGrow(function)) return false;
  LoopAnalyses analyses(function);
  const Ranges& ranges = analyses.ranges();
  bool changed = false;
  for (const CountedLoop& counted : innermostCountedLoops(analyses.loops)) {
    Body body = measure(counted);
    std::optional<uint64_t> trips = counted.constantTrips();
    if (trips && isShortEnough(*trips, body)) {
      unrollWholly(counted, *trips);
      context.count("unroll.whole");
    } else if (unsigned factor = partialFactor(counted, body, ranges); factor > 1) {
      unrollPartly(counted, factor);
      context.count("unroll.partial");
    } else {
      continue;
    }
    changed = true;
  }
  return changed;
}

}  // namespace midend
