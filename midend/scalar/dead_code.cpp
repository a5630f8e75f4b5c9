#include "midend/scalar/dead_code.h"

#include "midend/analysis/purity.h"
#include "midend/context.h"

namespace midend {

using namespace ir;

bool removeDeadCode(Function& function, Context& context) {
  std::vector<bool> isLive(function.valueCount());
  std::vector<const Value*> pending;
  auto markLive = [&](const Value* value) {
    if (!isLive[value->id]) pending.push_back(value);
    isLive[value->id] = true;
  };
  for (const Block* block : function.blocks()) {
    for (const Value* instruction : block->instructions()) {
      if (hasSideEffects(instruction)) markLive(instruction);
    }
  }
  while (!pending.empty()) {
    const Value* value = pending.back();
    pending.pop_back();
    for (const Value* operand : value->operands()) markLive(operand);
  }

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
