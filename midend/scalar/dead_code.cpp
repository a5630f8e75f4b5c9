#include "midend/scalar/dead_code.h"

#include <queue>

#include "midend/analysis/purity.h"
#include "midend/context.h"

namespace midend {

using namespace ir;

namespace {

/// By value id. Each side effect is traced at once and breadth first, so that the search moves steadily up through
/// memory.
std::vector<bool> findLiveValues(const Function& function) {
  std::vector<bool> isLive(function.valueCount());
  std::queue<const Value*> pending;
  for (const Block* block : function.blocks()) {
    for (const Value* instruction : block->instructions()) {
      if (hasSideEffects(instruction)) pending.push(instruction);
      while (!pending.empty()) {
        const Value* value = pending.front();
        pending.pop();
        if (isLive[value->id]) continue;
        isLive[value->id] = true;
        for (const Value* operand : value->operands()) pending.push(operand);
      }
    }
  }
  return isLive;
}

}  // namespace

bool removeDeadCode(Function& function, Context& context) {
  std::vector<bool> isLive = findLiveValues(function);
  unsigned erased = 0;
  for (const Block* block : function.blocks()) {
    for (Value* instruction : block->instructions()) {
      if (isLive[instruction->id]) continue;
      instruction->erase();
      ++erased;
    }
  }
  context.count("dead-code.instruction", erased);
  return erased > 0;
}

}  // namespace midend
