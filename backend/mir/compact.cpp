// MachineFunction::compact: a copying collector for instructions. Only blocks and debug records point at them.

#include <utility>

#include "backend/mir/debug_values.h"
#include "backend/mir/function.h"

namespace backend {
namespace {

/// A smaller arena stays in the cache however it is laid out.
constexpr size_t minInstructionsToCompact = 1024;

}  // namespace

void MachineFunction::compact() {
  if (instructionsInArena_ < minInstructionsToCompact) return;
  size_t live = 0;
  for (const Block* block : blocks) live += block->size();
  if (instructionsInArena_ - live < live / 2) return;

  std::unique_ptr<Arena> oldArena = std::exchange(arena_, std::make_unique<Arena>());
  instructionsInArena_ = 0;
  DebugValues::BirthsAfter births;
  if (debug) births.swap(debug->bornAfter);
  for (Block* block : blocks) {
    for (Instruction& original : *block) {
      Instruction* copy = clone(original);
      if (original.hasAddress()) {
        copy->address_ = copy->operands.get_allocator().new_object<Address>(*original.address_);
      }
      block->insert(&original, copy);
      original.erase();
      if (auto born = births.find(&original); born != births.end()) debug->bornAfter[copy] = std::move(born->second);
    }
  }
}

}  // namespace backend
