#include "midend/loop/unroll_tiny.h"

#include <algorithm>

#include "midend/analysis/cost.h"
#include "midend/analysis/objects.h"
#include "midend/context.h"
#include "midend/loop/analyses.h"
#include "midend/loop/unrolling.h"

namespace midend {
namespace {

using namespace ir;

constexpr uint64_t maxTinyTrips = 7;
constexpr uint64_t maxLocalTrips = 8;
constexpr uint64_t maxTinySize = 120;
constexpr uint64_t maxTableSize = 640;

bool isSlotByCounter(Value* pointer, const CountedLoop& counted) {
  FlatAddress flat = flatten(pointer);
  return flat.base->is(Op::Slot) && flat.offset.terms().size() == 1 && flat.offset.factorOf(counted.counter) != 0;
}

/// Whether the loop only indexes local arrays by its counter, and unrolling it would show what their elements hold:
/// it completes an array that otherwise gets only constants, or reads one that constants have mostly filled.
bool settlesLocalArray(const CountedLoop& counted, uint64_t trips) {
  auto isKnown = [](const Value* write) {
    return stripOffsets(write->operand(0)).base->is(Op::Slot) && write->operand(1)->isConstant();
  };
  auto isInLoop = [&](const Value* write) { return counted.loop->defines(write); };
  std::vector<Value*> accesses = plainAccessesOf(*counted.loop).value_or(std::vector<Value*>());
  return !accesses.empty() && std::ranges::all_of(accesses, [&](const Value* access) {
    if (!isSlotByCounter(access->operand(0), counted)) return false;
    PointerUses uses = usesOfPointer(flatten(access->operand(0)).base);
    auto known = static_cast<uint64_t>(std::ranges::count_if(uses.writes, isKnown));
    auto inLoop = static_cast<uint64_t>(std::ranges::count_if(uses.writes, isInLoop));
    return !uses.isPassedOn && (inLoop > 0 ? known + inLoop == uses.writes.size() : 2 * known >= trips);
  });
}

/// Whether the loop touches only local variables, which `promote` can take apart once the subscripts are constants.
bool freesLocalArrays(const CountedLoop& counted) {
  std::vector<Value*> accesses = plainAccessesOf(*counted.loop).value_or(std::vector<Value*>());
  return !accesses.empty() && std::ranges::all_of(accesses, [&](const Value* access) {
    return isSlotByCounter(access->operand(0), counted) && !usesOfPointer(flatten(access->operand(0)).base).isPassedOn;
  });
}

bool unrollTinyOnce(Function& function, Context& context) {
  if (!hasCycle(function)) return false;
  Loops loops(function);
  bool changed = false;
  for (const CountedLoop& counted : innermostCountedLoops(loops)) {
    std::optional<uint64_t> trips = counted.constantTrips();
    if (!trips || *trips > maxTableSize || (*trips > 1 && isTooLargeToGrow(function))) continue;
    uint64_t size = *trips * measureBody(counted).cost;
    bool isTiny = *trips <= 1 || (size <= maxTinySize &&
                                  (*trips <= maxTinyTrips || (*trips <= maxLocalTrips && freesLocalArrays(counted))));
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

}  // namespace midend
