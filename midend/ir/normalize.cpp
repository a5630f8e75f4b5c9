// Function::normalize: brings a function to the one state that its text form stands for.

#include "midend/ir/debug_values.h"
#include "midend/ir/function_storage.h"
#include "support/errors.h"
#include "support/graph/graph.h"

namespace ir {

void Function::normalize() {
  idlePasses.clear();
  if (!hasBody()) return;
  if (debug) debug->isErasingUnreachable = true;
  if (!storage_->normalGraph) {
    orderBlocks();
    storage_->normalGraph = graph();
  }
  renumberValues();
  if (debug) debug->settle();
}

void Function::orderBlocks() {
  support::DepthFirstSearch search(graph());
  std::vector<Block*> ordered;
  ordered.reserve(search.reversePostorder.size());
  for (support::Node node : search.reversePostorder) ordered.push_back(blocks_[node]);

  for (Block* block : blocks_) block->predecessors_.clear();
  for (Block* block : blocks_) {
    if (search.reaches(block->id)) continue;
    while (block->last_) block->last_->erase();
  }
  bool lostBlocks = ordered.size() != blocks_.size();
  for (Block* block : ordered) {
    for (Block* successor : block->successors()) {
      std::pmr::vector<Block*>& predecessors = successor->predecessors_;
      if (predecessors.empty() || predecessors.back() != block) predecessors.push_back(block);
    }
    if (!lostBlocks) continue;
    for (Value* phi : block->phis()) {
      for (unsigned i = phi->operandCount(); i-- > 0;) {
        if (!search.reaches(phi->incomingBlock(i)->id)) phi->removeIncoming(phi->incomingBlock(i));
      }
    }
  }
  blocks_ = std::move(ordered);
  for (uint32_t id = 0; id < blocks_.size(); ++id) blocks_[id]->id = id;
}

void Function::renumberValues() {
  constexpr uint32_t noId = UINT32_MAX;
  std::erase_if(slots_, [](const Value* slot) { return !slot->isUsed(); });
  valueCount_ = 0;
  auto restart = [](Value* value, uint32_t id) {
    value->id = id;
    value->firstUse_ = nullptr;
  };
  auto dropOrRestart = [&](Value* leaf) {
    bool isUnused = !leaf->isUsed();
    if (isUnused) storage_->leaves.erase(LeafKey::of(*leaf));
    restart(leaf, noId);
    return isUnused;
  };
  std::erase_if(storage_->constants, dropOrRestart);
  std::erase_if(storage_->symbols, dropOrRestart);
  for (Value* parameter : parameters_) restart(parameter, valueCount_++);
  for (Value* slot : slots_) restart(slot, valueCount_++);
  uint32_t firstInstruction = valueCount_;
  for (Block* block : blocks_) {
    for (Value* instruction : block->instructions()) restart(instruction, valueCount_++);
  }
  instructionCount_ = valueCount_ - firstInstruction;

  // Backwards, so that each use list ends up in program order.
  for (size_t i = blocks_.size(); i-- > 0;) {
    for (Value* instruction = blocks_[i]->last_; instruction; instruction = instruction->previous) {
      for (Use& use : instruction->operandUses()) {
        Value* operand = use.value;
        support::require(operand && !operand->isErased(), "an instruction uses a value that was erased");
        if (operand->id == noId) operand->id = valueCount_++;
        use.value = nullptr;
        use.set(operand);
      }
    }
  }
}

}  // namespace ir
