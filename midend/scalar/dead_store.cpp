#include "midend/scalar/dead_store.h"

#include "midend/analysis/alias.h"
#include "midend/analysis/memory_walker.h"
#include "midend/analysis/objects.h"
#include "midend/analysis/purity.h"
#include "midend/context.h"

namespace midend {

using namespace ir;

bool removeDeadStores(Function& function, Context& context) {
  size_t erased = 0;
  bool hasLostMarkers = false;
  for (Value* slot : function.slots()) {
    PointerUses uses = usesOfPointer(slot);
    if (!uses.reads.empty() || uses.isPassedOn) continue;
    for (Value* write : uses.writes) write->erase();
    for (Value* marker : uses.markers) marker->erase();
    erased += uses.writes.size();
    hasLostMarkers |= !uses.markers.empty();
  }
  context.count("dead-store.never-read", erased);

  AliasAnalysis alias(function);
  Dominators dominators(function);
  MemoryWalker memory(function, dominators, alias);
  for (const Block* block : function.blocks()) {
    for (Value* write : block->instructions()) {
      if (!isPlainWrite(write) || memory.mayBeRead(write)) continue;
      write->erase();
      context.count("dead-store.overwritten");
      ++erased;
    }
  }
  return erased > 0 || hasLostMarkers;
}

}  // namespace midend
