#include "midend/utils/cfg.h"

#include <algorithm>

#include "midend/analysis/purity.h"
#include "midend/ir/builder.h"

namespace midend {

using namespace ir;

std::vector<Block*> distinctSuccessors(const Block* block) {
  std::vector<Block*> successors(block->successors().begin(), block->successors().end());
  std::ranges::sort(successors, {}, &Block::id);
  successors.erase(std::unique(successors.begin(), successors.end()), successors.end());
  return successors;
}

Block* moveTailToNewBlock(Value* first) {
  Block* head = first->block;
  Block* tail = head->function.createBlock();
  for (Value* instruction : LinkedRange(first)) instruction->appendTo(tail);
  for (Block* successor : distinctSuccessors(tail)) renameIncoming(successor, head, tail);
  return tail;
}

Block* splitBlockBefore(Value* first) {
  Block* head = first->block;
  Block* tail = moveTailToNewBlock(first);
  Builder(head, first->location).jump(tail);
  return tail;
}

void joinWithSuccessor(Block* block) {
  Block* next = block->successors()[0];
  for (Value* phi : next->phis()) phi->replaceWith(phi->operand(0));
  block->terminator()->erase();
  for (Block* successor : distinctSuccessors(next)) renameIncoming(successor, next, block);
  for (Value* instruction : next->instructions()) instruction->appendTo(block);
}

Block* splitPredecessors(Block* block, std::span<Block* const> predecessors) {
  Builder builder(block->function.createBlock());
  Block* middle = builder.block();
  for (Value* phi : block->phis()) {
    Value* merged = predecessors.size() > 1 ? builder.phi(phi->type) : phi->incomingFrom(predecessors[0]);
    for (Block* predecessor : predecessors) {
      if (predecessors.size() > 1) merged->addIncoming(phi->incomingFrom(predecessor), predecessor);
      phi->removeIncoming(predecessor);
    }
    phi->addIncoming(merged, middle);
  }
  for (Block* predecessor : predecessors) predecessor->terminator()->replaceSuccessor(block, middle);
  builder.jump(block);
  return middle;
}

Block* splitEdge(Block* from, Block* to) {
  return splitPredecessors(to, {&from, 1});
}

void copyIncoming(Block* block, const Block* like, Block* added) {
  for (Value* phi : block->phis()) phi->addIncoming(phi->incomingFrom(like), added);
}

void renameIncoming(Block* block, const Block* from, Block* to) {
  for (Value* phi : block->phis()) phi->setIncomingBlock(phi->incomingIndex(from), to);
}

void dropIncoming(Block* block, const Block* from) {
  for (Value* phi : block->phis()) phi->removeIncoming(from);
}

void replaceWithJump(Block* block, Block* to) {
  for (Block* successor : distinctSuccessors(block)) {
    if (successor != to) dropIncoming(successor, block);
  }
  Builder builder(block, block->terminator()->location);
  block->terminator()->erase();
  builder.jump(to);
}

void eraseIfDead(Value* value) {
  std::vector<Value*> pending{value};
  while (!pending.empty()) {
    Value* candidate = pending.back();
    pending.pop_back();
    if (!candidate->block || candidate->isUsed() || hasSideEffects(candidate)) continue;
    for (Value* operand : candidate->operands()) pending.push_back(operand);
    candidate->erase();
  }
}

bool isUsedBeyondItsBlock(const Value* instruction) {
  for (const Use* use : instruction->uses()) {
    if (use->block() != instruction->block) return true;
  }
  return false;
}

Value* positionAfter(Value* value) {
  Value* position = value->next;
  while (position->is(Op::Phi) || position->is(Op::Result)) position = position->next;
  return position;
}

}  // namespace midend
