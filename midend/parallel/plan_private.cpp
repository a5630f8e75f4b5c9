// Which arrays each thread can have to itself: those declared in the loop, and those that each iteration fills before
// it reads them.
#include <algorithm>
#include <unordered_set>

#include "midend/analysis/objects.h"
#include "midend/analysis/purity.h"
#include "midend/ir/module.h"
#include "midend/parallel/plan.h"

namespace midend {
namespace {

using namespace ir;

/// The calling thread's stack holds its private copies beside the originals. That of a SysY program is large.
constexpr int64_t maxPrivateBytesInC = 1 << 18;
constexpr int64_t maxPrivateBytesInSysy = 1 << 24;

/// Whether all that uses the slot comes after this start of its lifetime, in the same iteration.
bool livesWithinIteration(const Value* start, const Loop& loop) {
  std::unordered_set<const Value*> seen;
  for (std::vector<const Value*> pending{start->operand(0)}; !pending.empty();) {
    const Value* pointer = pending.back();
    pending.pop_back();
    for (const Use* use : pointer->uses()) {
      const Value* user = use->user;
      if (user == start || user->is(Op::LifetimeEnd)) continue;
      bool isInside = loop.defines(user) && loop.forest->dominators().dominates(start, user);
      if (!isInside && !user->is(Op::Address)) return false;
      if (user->type == ptr && !user->is(Op::Load) && seen.insert(user).second) pending.push_back(user);
    }
  }
  return true;
}

/// Decides whether every iteration writes the same elements of an array before it reads any, and touches no others.
class ScratchFinder {
 public:
  ScratchFinder(Value* array, const Loop& loop, LoopAnalyses& analyses)
      : array_(array), loop_(loop), analyses_(analyses), dominators_(analyses.loops.dominators()) {}

  bool isScratch() {
    if (!findAccesses() || std::ranges::none_of(accesses_, &readsMemory)) return false;
    const Value* first = accesses_.front();
    if (first->is(Op::Fill)) return fillsAll(first);
    Loop* filler = analyses_.loops.loopOf(first->block);
    std::optional<CountedLoop> counted = filler->parent == &loop_ ? asPlainCounted(*filler) : std::nullopt;
    if (!counted || !fillsRange(first, *counted)) return false;
    return std::ranges::all_of(accesses_, [&](const Value* access) { return isCovered(access, first, *counted); });
  }

 private:
  /// Fails if the loop reaches the array in any way but by its name.
  bool findAccesses() {
    for (const Block* block : loop_.blocks) {
      for (Value* instruction : block->instructions()) {
        if (instruction->is(Op::Call) && analyses_.alias.mayRead(instruction, {array_})) return false;
        for (const Use& use : instruction->operandUses()) {
          if (use.value->type != ptr || !analyses_.alias.mayShareObject(use.value, array_)) continue;
          if (use.value != array_ && (!use.value->is(Op::Address) || use.value->operand(0) != array_)) return false;
          if (instruction->is(Op::Address)) continue;
          if (use.index() != 0 || (!isPlainAccess(instruction) && !instruction->is(Op::Fill))) return false;
          accesses_.push_back(instruction);
        }
      }
    }
    return true;
  }

  bool fillsAll(const Value* fill) const {
    auto follows = [&](const Value* access) { return access == fill || dominators_.dominates(fill, access); };
    return fill->operand(0) == array_ && fill->operand(2)->isConstant(objectSize(array_)) &&
           loop_.alwaysRuns(fill->block) && std::ranges::all_of(accesses_, follows);
  }

  /// The subscript of an access to one whole element, or null.
  static const Value* subscriptOf(const Value* access) {
    const Value* address = access->operand(0);
    bool isElement = isPlainAccess(access) && address->is(Op::Address) && address->indexCount() == 1 &&
                     address->offset() == 0 && address->dimension(0).stride == accessType(access).bytes();
    return isElement ? address->index(0) : nullptr;
  }

  bool fillsRange(const Value* store, const CountedLoop& filler) const {
    return store->is(Op::Store) && subscriptOf(store) == filler.counter && filler.step == 1 &&
           filler.predicate == Predicate::Lt && !loop_.defines(filler.start) && !loop_.defines(filler.bound) &&
           filler.loop->alwaysRuns(store->block) && loop_.alwaysRuns(filler.loop->header);
  }

  bool isCovered(const Value* access, const Value* store, const CountedLoop& filler) const {
    const Value* subscript = subscriptOf(access);
    if (!subscript || subscript->type != filler.counter->type || accessType(access) != accessType(store)) return false;
    if (filler.loop->defines(access)) {
      return subscript == filler.counter && (access == store || dominators_.dominates(store, access));
    }
    const Ranges& ranges = analyses_.ranges();
    return dominators_.dominates(filler.loop->header, access->block) &&
           ranges.maxDifference(filler.start, subscript, access->block) <= 0 &&
           ranges.maxDifference(subscript, filler.bound, access->block) < 0;
  }

  Value* array_;
  const Loop& loop_;
  LoopAnalyses& analyses_;
  const Dominators& dominators_;
  std::vector<Value*> accesses_;  ///< In program order.
};

}  // namespace

void planPrivateObjects(ParallelPlan& plan, LoopAnalyses& analyses) {
  const Loop& loop = plan.loop();
  int64_t room = loop.header->function.module.sysy ? maxPrivateBytesInSysy : maxPrivateBytesInC;
  std::unordered_set<const Value*> tried;
  for (const Block* block : loop.blocks) {
    for (const Value* instruction : block->instructions()) {
      bool isStart = instruction->is(Op::LifetimeStart);
      if (!isStart && !isPlainWrite(instruction)) continue;
      Value* object = analyses.alias.objectOf(instruction->operand(0));
      if (objectSize(object) == 0 || objectSize(object) > room || !tried.insert(object).second) continue;
      if (isStart ? analyses.alias.isPrivate(object) && livesWithinIteration(instruction, loop)
                  : ScratchFinder(object, loop, analyses).isScratch()) {
        plan.privateObjects.push_back(object);
        plan.keepsLastIteration |= !isStart;
        room -= objectSize(object);
      }
    }
  }
}

}  // namespace midend
