// Function::compact: a copying collector for values. The ids of a normalised function say where each one has gone.

#include <algorithm>
#include <utility>

#include "midend/ir/debug_values.h"
#include "midend/ir/function_storage.h"

namespace ir {
namespace {

/// A smaller arena stays in the cache however it is laid out.
constexpr size_t minValuesToCompact = 1024;

}  // namespace

void Function::compact() {
  size_t wasted = storage_->valuesInArena - valueCount_;
  if (storage_->valuesInArena < minValuesToCompact || wasted < valueCount_ / 2) return;
  std::unique_ptr<Storage::Arena> oldArena = std::exchange(storage_->arena, std::make_unique<Storage::Arena>());
  storage_->valuesInArena = valueCount_;

  std::vector<Value*> copies(valueCount_);
  auto copyOnce = [&](const Value* value) {
    if (!copies[value->id]) copies[value->id] = copyToArena(*value);
  };
  std::ranges::for_each(parameters_, copyOnce);
  std::ranges::for_each(slots_, copyOnce);
  for (const Block* block : blocks_) {
    for (const Value* instruction : block->instructions()) {
      copyOnce(instruction);
      for (const Value* operand : instruction->operands()) {
        if (!operand->isInstruction()) copyOnce(operand);
      }
    }
  }
  redirectTo(copies);
}

/// The copy has arrays of its own, but still points at the old values.
Value* Function::copyToArena(const Value& original) {
  auto copyArray = [&]<typename Item>(Item*& items, size_t count) {
    Item* old = std::exchange(items, allocateArray<Item>(count));
    std::copy_n(old, count, items);
  };
  auto* copy = new (allocate(sizeof(Value))) Value(original);
  copy->firstUse_ = nullptr;
  copy->operandCapacity_ = copy->operandCount_;
  copyArray(copy->operands_, copy->operandCount_);
  copyArray(copy->blocks_, copy->is(Op::Phi) ? copy->operandCount_ : copy->successorCount_);
  if (copy->is(Op::Address)) copyArray(copy->dimensions, copy->indexCount());
  if (copy->is(Op::Switch)) copyArray(copy->caseValues, copy->caseCount());
  return copy;
}

void Function::redirectTo(std::span<Value* const> copies) {
  auto redirect = [&](Value*& value) {
    if (value) value = copies[value->id];
  };
  std::ranges::for_each(parameters_, redirect);
  std::ranges::for_each(slots_, redirect);
  std::ranges::for_each(storage_->constants, redirect);
  std::ranges::for_each(storage_->symbols, redirect);
  for (auto& [key, leaf] : storage_->leaves) redirect(leaf);
  for (Block* block : blocks_) {
    redirect(block->first_);
    redirect(block->last_);
  }
  // Backwards, as in normalize(), so that each use list ends up in program order.
  for (size_t id = copies.size(); id-- > 0;) {
    Value* copy = copies[id];
    redirect(copy->previous);
    redirect(copy->next);
    for (Use& use : copy->operandUses()) {
      Value* operand = copies[use.value->id];
      use = {.user = copy};
      use.set(operand);
    }
  }
  if (!debug) return;
  for (DebugPart& part : debug->parts) redirect(part.home.value);
  for (DebugPoint& point : debug->points) {
    for (DebugBinding& binding : point.bindings) redirect(binding.value.value);
  }
}

}  // namespace ir
