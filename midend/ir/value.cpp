#include "midend/ir/value.h"

#include <algorithm>
#include <utility>

#include "midend/ir/assembly.h"
#include "midend/ir/debug_values.h"
#include "midend/ir/function.h"
#include "support/errors.h"

namespace ir {
namespace {

/// Order numbers are spread out, so that most insertions find room without renumbering their block.
constexpr uint64_t orderGap = uint64_t{1} << 30;
constexpr uint64_t orderStep = uint64_t{1} << 15;

}  // namespace

void Use::set(Value* newValue) {
  if (value) {
    *link = next;
    if (next) next->link = link;
  }
  value = newValue;
  if (!value) return;
  next = value->firstUse_;
  if (next) next->link = &next;
  link = &value->firstUse_;
  *link = this;
}

unsigned Use::index() const {
  return static_cast<unsigned>(this - user->operands_);
}

Block* Use::block() const {
  return user->is(Op::Phi) ? user->incomingBlock(index()) : user->block;
}

void Value::swapOperands(unsigned a, unsigned b) {
  Value* first = operand(a);
  setOperand(a, operand(b));
  setOperand(b, first);
}

void Value::replaceAllUsesWith(Value* replacement) {
  if (replacement == this) return;
  // A leaf does not know its function, but its replacement or a user may.
  const Block* nearby = block ? block : replacement->block;
  if (!nearby && isUsed()) nearby = firstUser()->block;
  if (nearby && nearby->function.debug) nearby->function.debug->noteReplaced(this, replacement);
  while (firstUse_) firstUse_->set(replacement);
}

void Value::link(Block* destination, Value* before) {
  block = destination;
  next = before;
  previous = before ? before->previous : block->last_;
  (previous ? previous->next : block->first_) = this;
  (next ? next->previous : block->last_) = this;
  for (Block* to : successors()) to->addPredecessor(block);

  if (!block->isNumbered_) return;
  uint64_t low = previous ? previous->order_ : 0;
  order_ = low + (next ? std::min((next->order_ - low) / 2, orderStep) : orderGap);
  if (order_ == low) block->isNumbered_ = false;
}

void Value::unlink() {
  for (Block* to : successors()) to->removePredecessor(block);
  (previous ? previous->next : block->first_) = next;
  (next ? next->previous : block->last_) = previous;
  block = nullptr;
}

void Value::insertBefore(Value* position) {
  link(position->block, position);
}

void Value::appendTo(Block* destination) {
  if (block) unlink();
  link(destination, nullptr);
}

void Value::moveBefore(Value* position) {
  if (block->function.debug) block->function.debug->noteMoving(this, position->block);
  unlink();
  insertBefore(position);
}

void Value::erase() {
  if (block->function.debug) block->function.debug->noteErasing(this);
  unlink();
  for (Use& use : operandUses()) use.set(nullptr);
  operandCount_ = 0;
}

void Value::replaceWith(Value* replacement) {
  replaceAllUsesWith(replacement);
  erase();
}

bool Value::comesBefore(const Value* other) const {
  if (!block->isNumbered_) block->numberInstructions();
  return order_ < other->order_;
}

unsigned Value::incomingIndex(const Block* from) const {
  Block** found = std::find(blocks_, blocks_ + operandCount_, from);
  support::require(found != blocks_ + operandCount_, "a phi has no entry for a predecessor");
  return static_cast<unsigned>(found - blocks_);
}

void Value::addIncoming(Value* value, Block* from) {
  if (operandCount_ == operandCapacity_) {
    operandCapacity_ = std::max(2U, operandCapacity_ * 2);
    Use* oldOperands = std::exchange(operands_, block->function.allocateArray<Use>(operandCapacity_));
    Block** oldBlocks = std::exchange(blocks_, block->function.allocateArray<Block*>(operandCapacity_));
    for (unsigned i = 0; i < operandCount_; ++i) {
      operands_[i] = {.user = this};
      operands_[i].set(oldOperands[i].value);
      oldOperands[i].set(nullptr);
      blocks_[i] = oldBlocks[i];
    }
  }
  operands_[operandCount_] = {.user = this};
  operands_[operandCount_].set(value);
  blocks_[operandCount_++] = from;
}

void Value::removeIncoming(const Block* from) {
  unsigned position = incomingIndex(from);
  unsigned last = --operandCount_;
  setOperand(position, operand(last));
  blocks_[position] = blocks_[last];
  setOperand(last, nullptr);
}

void Value::setSuccessor(unsigned index, Block* to) {
  Block* from = std::exchange(blocks_[index], to);
  if (!block || from == to) return;
  if (std::ranges::find(successors(), from) == successors().end()) from->removePredecessor(block);
  to->addPredecessor(block);
}

void Value::replaceSuccessor(Block* from, Block* to) {
  if (std::ranges::find(successors(), from) == successors().end()) return;
  std::replace(blocks_, blocks_ + successorCount_, from, to);
  from->removePredecessor(block);
  to->addPredecessor(block);
}

Function* Value::calledFunction() const {
  Function* callee = operand(0)->is(Op::Symbol) ? asFunction(operand(0)->symbol) : nullptr;
  if (!callee || signature == &callee->signature()) return callee;
  const Signature& declared = callee->signature();
  size_t fixed = declared.parameters.size();
  bool countSuits = declared.isVariadic ? argumentCount() >= fixed : argumentCount() == fixed;
  bool suits = countSuits && signature->results == declared.results && signature->isVariadic == declared.isVariadic &&
               std::equal(declared.parameters.begin(), declared.parameters.end(), signature->parameters.begin());
  return suits ? callee : nullptr;
}

bool Value::returnsTwice() const {
  const Function* callee = is(Op::Call) && operand(0)->is(Op::Symbol) ? asFunction(operand(0)->symbol) : nullptr;
  return callee != nullptr && callee->effects.returnsTwice;
}

std::vector<Type> Value::resultTypes() const {
  if (is(Op::Call)) return signature->results;
  if (is(Op::Assembly)) return assembly->resultTypes();
  std::vector<Type> types(is(Op::LoadInterleaved) ? fieldCount() : 1, type);
  return types;
}

void Block::numberInstructions() {
  uint64_t order = 0;
  for (Value* instruction : instructions()) {
    order += orderGap;
    instruction->order_ = order;
  }
  isNumbered_ = true;
}

Value* Block::firstNonPhi() const {
  Value* instruction = first_;
  while (instruction && instruction->is(Op::Phi)) instruction = instruction->next;
  return instruction;
}

// Both searches start at the back: recent edges are the ones most often edited.

void Block::addPredecessor(Block* block) {
  function.noteEdgesChanged();
  if (std::find(predecessors_.rbegin(), predecessors_.rend(), block) == predecessors_.rend()) {
    predecessors_.push_back(block);
  }
}

void Block::removePredecessor(Block* block) {
  function.noteEdgesChanged();
  auto found = std::find(predecessors_.rbegin(), predecessors_.rend(), block);
  if (found == predecessors_.rend()) return;
  *found = predecessors_.back();
  predecessors_.pop_back();
}

}  // namespace ir
