#include "midend/utils/ssa_repair.h"

#include "midend/ir/builder.h"
#include "midend/ir/debug_values.h"
#include "midend/utils/cfg.h"
#include "midend/utils/ssa_construction.h"

namespace midend {

using namespace ir;

Value* SsaRepair::createVariable(Type type) {
  return slots_.emplace_back(function_.createSlot(type.bytes(), 1));
}

void SsaRepair::addCopy(Value* original, Value* copy, Block* block) {
  Value*& slot = slotOf_[original];
  if (!slot) {
    slot = createVariable(original->type);
    originals_.push_back(original);
  }
  Builder(block->terminator()).store(slot, copy);
}

/// Where the block's phis end. It is remembered, since a block may have thousands.
Value* SsaRepair::startOf(const Block* block) {
  Value*& start = starts_[block];
  if (!start) start = block->firstNonPhi();
  return start;
}

void SsaRepair::rewriteUses(Value* original, Value* slot) {
  for (Use* use : original->uses()) {
    Block* block = use->block();
    if (block == original->block) continue;
    // A block that gives copies does so at its end, and they may read the values that they replace.
    Value* position = use->user->is(Op::Phi) ? block->terminator() : startOf(block);
    use->set(Builder(position).load(original->type, slot));
  }
  Builder(original->is(Op::Phi) ? startOf(original->block) : positionAfter(original)).store(slot, original);
}

void SsaRepair::finish() {
  if (slots_.empty()) return;
  for (Value* original : originals_) rewriteUses(original, slotOf_[original]);
  if (function_.debug) function_.debug->readThroughSlots(slotOf_);
  function_.normalize();
  promoteToValues(function_, slots_);
  originals_.clear();
  slots_.clear();
  slotOf_.clear();
  starts_.clear();
}

}  // namespace midend
