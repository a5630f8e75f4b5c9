#include "midend/ir/function.h"

#include <algorithm>
#include <functional>

#include "midend/ir/debug_values.h"
#include "midend/ir/evaluate.h"
#include "midend/ir/function_storage.h"
#include "support/errors.h"
#include "support/graph/graph.h"

namespace ir {

bool Symbol::isDefined() const {
  return isFunction ? static_cast<const Function*>(this)->hasBody() : static_cast<const Variable*>(this)->hasDefinition;
}

bool Symbol::isInterposable() const {
  if (linkage == Linkage::Weak || linkage == Linkage::Common) return true;
  return linkage == Linkage::External && visibility == Visibility::Default && options->isPic;
}

bool Symbol::isPrivate() const {
  const auto* function = isFunction ? static_cast<const Function*>(this) : nullptr;
  if (function && (function->constructorPriority || function->destructorPriority)) return false;
  return isInternal() && !isKept && !isAliased && aliasOf == nullptr && section.empty();
}

void Symbol::makeAliasOf(Symbol* target) {
  aliasOf = target;
  target->isAliased = true;
  if (Variable* variable = asVariable(this)) variable->hasDefinition = false;
}

Function::Function(Module& owner, std::string functionName, const Signature* functionSignature)
    : Symbol{std::move(functionName), Linkage::External, true},
      module(owner),
      parameterFacts(functionSignature->parameters.size()),
      signature_(functionSignature),
      storage_(std::make_unique<Storage>()) {
  for (const Parameter& parameter : signature_->parameters) {
    Value* value = createValue(Op::Param, parameter.type);
    value->immediate_ = static_cast<int64_t>(parameters_.size());
    parameters_.push_back(value);
  }
}

Function::~Function() = default;

void Function::keepParameters(const Signature* newSignature, std::span<const unsigned> kept) {
  std::vector<Value*> parameters;
  std::vector<ParameterFacts> facts;
  for (unsigned position : kept) {
    parameters_[position]->immediate_ = static_cast<int64_t>(parameters.size());
    parameters.push_back(parameters_[position]);
    facts.push_back(parameterFacts[position]);
  }
  parameters_ = std::move(parameters);
  parameterFacts = std::move(facts);
  signature_ = newSignature;
}

bool Function::callsReturnsTwice() const {
  return std::ranges::any_of(storage_->symbols, [](const Value* leaf) {
    const Function* named = asFunction(leaf->symbol);
    return named != nullptr && named->effects.returnsTwice && leaf->isUsed();
  });
}

void Function::noteEdgesChanged() {
  storage_->normalGraph.reset();
}

Block* Function::createBlock() {
  noteEdgesChanged();
  blocks_.push_back(
      &storage_->blocks.emplace_back(*this, static_cast<uint32_t>(blocks_.size()), &storage_->blockArena));
  return blocks_.back();
}

support::Graph Function::graph() const {
  if (storage_->normalGraph) return *storage_->normalGraph;
  std::vector<support::Edge> edges;
  edges.reserve(blocks_.size() * 2);
  for (const Block* block : blocks_) {
    for (const Block* successor : block->successors()) edges.push_back({block->id, successor->id});
  }
  return {static_cast<uint32_t>(blocks_.size()), edges};
}

void* Function::allocate(size_t bytes) {
  return bytes == 0 ? nullptr : storage_->arena->allocate(bytes, alignof(Value));
}

Value* Function::createValue(Op op, Type type) {
  auto* value = new (allocate(sizeof(Value))) Value();
  value->op = op;
  value->type = type;
  value->id = valueCount_++;
  ++storage_->valuesInArena;
  return value;
}

Value* Function::createSlot(int64_t bytes, unsigned alignment) {
  Value* slot = createValue(Op::Slot, ptr);
  slot->immediate_ = bytes;
  slot->alignment = alignment;
  slots_.push_back(slot);
  return slot;
}

Value* Function::constant(Type type, int64_t bits) {
  if (type.isWideFloat()) {
    support::require(bits == 0, "64 bits do not make a long double");
    return wideConstant(type, {});
  }
  bits = wrapTo(type, bits);
  Value*& leaf = storage_->leaves[{type, bits}];
  if (!leaf) {
    leaf = createValue(Op::Const, type);
    leaf->immediate_ = bits;
    storage_->constants.push_back(leaf);
  }
  return leaf;
}

Value* Function::wideConstant(Type type, WideBits bits) {
  if (type == f80) bits.high &= UINT16_MAX;
  Value*& leaf = storage_->leaves[{type, static_cast<int64_t>(bits.low), nullptr, bits.high}];
  if (!leaf) {
    leaf = createValue(Op::WideConst, type);
    leaf->immediate_ = static_cast<int64_t>(bits.low);
    leaf->highBits = bits.high;
    storage_->constants.push_back(leaf);
  }
  return leaf;
}

Value* Function::floatConstant(Type type, double value) {
  if (type.isWideFloat()) return wideConstant(type, widenFloat(type, value));
  return constant(type, floatToBits(type, value));
}

Value* Function::addressOf(Symbol* target) {
  Value*& leaf = storage_->leaves[{ptr, 0, target}];
  if (!leaf) {
    leaf = createValue(Op::Symbol, ptr);
    leaf->symbol = target;
    storage_->symbols.push_back(leaf);
  }
  return leaf;
}

std::vector<Value*> Function::usedSymbols() const {
  std::vector<Value*> symbols = storage_->symbols;
  std::erase_if(symbols, std::not_fn(&Value::isUsed));
  return symbols;
}

Value* Function::createInstruction(Op op, Type type, std::span<Value* const> operands,
                                   std::span<Block* const> successors) {
  Value* instruction = createValue(op, type);
  instruction->operandCount_ = instruction->operandCapacity_ = static_cast<uint32_t>(operands.size());
  instruction->operands_ = allocateArray<Use>(operands.size());
  for (size_t i = 0; i < operands.size(); ++i) {
    instruction->operands_[i] = {.user = instruction};
    instruction->operands_[i].set(operands[i]);
  }
  instruction->successorCount_ = static_cast<uint32_t>(successors.size());
  instruction->blocks_ = allocateArray<Block*>(successors.size());
  std::ranges::copy(successors, instruction->blocks_);
  return instruction;
}

Value* Function::createAddress(std::span<Value* const> operands, std::span<const Dimension> dimensions,
                               int64_t offset) {
  Value* address = createInstruction(Op::Address, ptr, operands);
  address->dimensions = allocateArray<Dimension>(dimensions.size());
  std::ranges::copy(dimensions, address->dimensions);
  address->immediate_ = offset;
  return address;
}

Value* Function::createSwitch(Value* value, std::span<Block* const> successors, std::span<const int64_t> cases) {
  Value* instruction = createInstruction(Op::Switch, voidType, {&value, 1}, successors);
  instruction->caseValues = allocateArray<int64_t>(cases.size());
  std::ranges::copy(cases, instruction->caseValues);
  return instruction;
}

Value* Function::createCopy(const Value& original, std::span<Value* const> operands,
                            std::span<Block* const> successors) {
  Value* copy = nullptr;
  if (original.is(Op::Address)) {
    copy = createAddress(operands, {original.dimensions, original.indexCount()}, 0);
  } else if (original.is(Op::Switch)) {
    copy = createSwitch(operands[0], successors, {original.caseValues, original.caseCount()});
  } else {
    copy = createInstruction(original.op, original.type, operands, successors);
  }
  copy->predicate = original.predicate;
  copy->reduction = original.reduction;
  copy->hint = original.hint;
  copy->access = original.access;
  copy->alignment = original.alignment;
  copy->isShortLoop = original.isShortLoop;
  copy->location = original.location;
  copy->immediate_ = original.immediate_;
  if (original.is(Op::Call)) copy->signature = original.signature;
  if (original.is(Op::Assembly)) copy->assembly = original.assembly;
  return copy;
}

}  // namespace ir
