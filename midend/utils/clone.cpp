#include "midend/utils/clone.h"

#include <algorithm>

#include "midend/ir/debug_values.h"
#include "midend/ir/module.h"

namespace midend {

using namespace ir;

Cloner::Cloner(Function& destination) : function_(destination) {
  if (destination.debug) debug_.emplace(destination);
}

void Cloner::adopt(const Function& source, const Value* call) {
  if (debug_) debug_->adopt(source, call, *this);
}

void Cloner::map(const Value* original, Value* copy) {
  values_[original] = copy;
  if (debug_) debug_->noteMapped(original, *this);
}

Value* Cloner::operator[](Value* original) {
  if (original->isConstant()) return function_.constant(original->type, original->bits());
  if (original->is(Op::WideConst)) return function_.wideConstant(original->type, original->wideBits());
  if (original->is(Op::Symbol)) return function_.addressOf(original->symbol);
  auto found = values_.find(original);
  return found == values_.end() ? original : found->second;
}

Block* Cloner::operator[](Block* original) const {
  auto found = blocks_.find(original);
  return found == blocks_.end() ? original : found->second;
}

Value* Cloner::clone(const Value* instruction, Builder& builder) {
  operands_.clear();
  successors_.clear();
  for (Value* operand : instruction->operands()) operands_.push_back((*this)[operand]);
  for (Block* successor : instruction->successors()) successors_.push_back((*this)[successor]);
  Value* copy = builder.insert(function_.createCopy(*instruction, operands_, successors_));
  copy->location = instruction->location;
  map(instruction, copy);
  if (debug_) debug_->giveOwnPoint(instruction, copy, *this);
  return copy;
}

void Cloner::cloneBlocks(std::span<Block* const> blocks) {
  std::vector<const Value*> phis;
  for (const Block* block : blocks) {
    Block* copy = blocks_[block] = function_.createBlock();
    for (const Value* phi : block->phis()) {
      if (has(phi)) continue;
      Value* twin = function_.createCopy(*phi, {});
      twin->appendTo(copy);
      map(phi, twin);
      phis.push_back(phi);
    }
  }
  for (Block* block : blocks) {
    Builder builder((*this)[block]);
    for (const Value* instruction : LinkedRange(block->firstNonPhi())) clone(instruction, builder);
  }
  for (const Value* phi : phis) {
    for (unsigned i = 0; i < phi->operandCount(); ++i) {
      values_[phi]->addIncoming((*this)[phi->operand(i)], (*this)[phi->incomingBlock(i)]);
    }
  }
  for (Block* block : blocks) addExitEntries(block);
}

void Cloner::addExitEntries(Block* block) {
  std::span<Block* const> successors = block->successors();
  for (auto successor = successors.begin(); successor != successors.end(); ++successor) {
    if (blocks_.contains(*successor) || std::find(successors.begin(), successor, *successor) != successor) continue;
    for (Value* phi : (*successor)->phis()) phi->addIncoming((*this)[phi->incomingFrom(block)], (*this)[block]);
  }
}

Function* cloneFunction(const Function& original, std::string_view suffix) {
  Module& module = original.module;
  Function* copy =
      module.createFunction(module.freeName(original.name + '.' + std::string(suffix)), &original.signature());
  copy->linkage = Linkage::Internal;
  copy->alignment = original.alignment;
  copy->isNeverInlined = original.isNeverInlined;
  copy->isAlwaysInlined = original.isAlwaysInlined;
  copy->isCold = original.isCold;
  copy->isHot = original.isHot;
  copy->isThreaded = original.isThreaded;
  copy->location = original.location;
  copy->effects = original.effects;
  copy->parameterFacts = original.parameterFacts;
  copy->resultRange = original.resultRange;
  if (original.debug) {
    copy->debug = std::make_unique<DebugValues>(*copy);
    copy->debug->scope = original.debug->scope;
  }
  Cloner cloner(*copy);
  for (const Value* parameter : original.parameters()) cloner.map(parameter, copy->parameters()[parameter->position()]);
  for (const Value* slot : original.slots()) cloner.map(slot, copy->createSlot(slot->slotBytes(), slot->alignment));
  cloner.adopt(original, nullptr);
  cloner.cloneBlocks(original.blocks());
  copy->normalize();
  return copy;
}

}  // namespace midend
