#include "midend/scalar/dead_stores.h"

#include <algorithm>

#include "midend/analysis/alias.h"
#include "midend/analysis/objects.h"
#include "midend/analysis/purity.h"
#include "midend/context.h"

namespace midend {
namespace {

using namespace ir;

constexpr unsigned maxInstructionsSearched = 96;

bool isRemovableWrite(const Value* instruction) {
  return (instruction->is(Op::Store) && instruction->access.isPlain()) || instruction->is(Op::Fill) ||
         instruction->is(Op::Copy);
}

bool covers(const MemoryRange& later, const MemoryRange& earlier) {
  auto [base, offset] = stripOffsets(later.pointer);
  auto [earlierBase, earlierOffset] = stripOffsets(earlier.pointer);
  int64_t inside = wrappingAdd(earlierOffset, wrappingNegate(offset));
  return base == earlierBase && earlier.bytes >= 0 && inside >= 0 && inside <= later.bytes - earlier.bytes;
}

class DeadStoreSearch {
 public:
  DeadStoreSearch(AliasAnalysis& alias, const Value* write) : alias_(alias), range_(rangeOf(write)) {}

  /// Whether no path from `start` reads the bytes before they are overwritten or cease to exist.
  bool isDeadFrom(const Value* start) {
    for (const Value* instruction = start;; instruction = instruction->next) {
      if (budget_ == 0 || alias_.mayRead(instruction, range_)) return false;
      --budget_;
      if (isRemovableWrite(instruction) && covers(rangeOf(instruction), range_)) return true;
      if (isTerminator(instruction->op)) return isDeadAfter(instruction);
    }
  }

 private:
  bool isDeadAfter(const Value* terminator) {
    if (terminator->successors().empty()) {
      const Value* object = alias_.objectOf(range_.pointer);
      return object && object->is(Op::Slot);
    }
    return std::ranges::all_of(terminator->successors(), [&](const Block* successor) {
      return successor->id > terminator->block->id && isDeadFrom(successor->first());
    });
  }

  AliasAnalysis& alias_;
  MemoryRange range_;
  unsigned budget_ = maxInstructionsSearched;
};

}  // namespace

bool removeDeadStores(Function& function, Context& context) {
  size_t erased = 0;
  for (Value* slot : function.slots()) {
    PointerUses uses = usesOfPointer(slot);
    if (!uses.reads.empty() || uses.isPassedOn) continue;
    for (Value* write : uses.writes) write->erase();
    erased += uses.writes.size();
  }
  context.count("dead-store.never-read", erased);

  AliasAnalysis alias(function);
  for (const Block* block : function.blocks()) {
    for (Value* write : block->instructions()) {
      if (!isRemovableWrite(write) || !DeadStoreSearch(alias, write).isDeadFrom(write->next)) continue;
      write->erase();
      context.count("dead-store.overwritten");
      ++erased;
    }
  }
  return erased > 0;
}

}  // namespace midend
