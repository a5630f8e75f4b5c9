#include "midend/ir/function.h"

#include <algorithm>
#include <deque>
#include <memory_resource>
#include <unordered_map>

#include "midend/ir/debug_values.h"
#include "midend/ir/evaluate.h"
#include "support/errors.h"
#include "support/graph/graph.h"

namespace ir {
namespace {

constexpr uint32_t noId = UINT32_MAX;

/// Identifies a constant by type and bits, or a symbol's address by the symbol.
struct LeafKey {
  Type type;
  int64_t bits = 0;
  const Symbol* symbol = nullptr;

  bool operator==(const LeafKey&) const = default;
};

struct LeafHash {
  size_t operator()(const LeafKey& key) const noexcept {
    return static_cast<size_t>(key.bits) * 31 + key.type.bits() + std::hash<const Symbol*>()(key.symbol);
  }
};

}  // namespace

struct Function::Storage {
  std::pmr::monotonic_buffer_resource arena;
  std::deque<Block> blocks;
  std::unordered_map<LeafKey, Value*, LeafHash> leaves;
};

bool Symbol::isDefined() const {
  return isFunction ? static_cast<const Function*>(this)->hasBody() : static_cast<const Variable*>(this)->hasDefinition;
}

Function::Function(Module& owner, std::string functionName, const Signature* functionSignature)
    : Symbol{std::move(functionName), Linkage::External, true},
      module(owner),
      parameterFacts(functionSignature->parameters.size()),
      signature_(functionSignature),
      storage_(std::make_unique<Storage>()) {
  for (const Parameter& parameter : signature_->parameters) {
    Value* value = createValue(Op::Param, parameter.type);
    value->number = static_cast<int64_t>(parameters_.size());
    parameters_.push_back(value);
  }
}

Function::~Function() = default;

void Function::keepParameters(const Signature* newSignature, std::span<const unsigned> kept) {
  std::vector<Value*> parameters;
  std::vector<ParameterFacts> facts;
  for (unsigned position : kept) {
    parameters_[position]->number = static_cast<int64_t>(parameters.size());
    parameters.push_back(parameters_[position]);
    facts.push_back(parameterFacts[position]);
  }
  parameters_ = std::move(parameters);
  parameterFacts = std::move(facts);
  signature_ = newSignature;
}

Block* Function::createBlock() {
  blocks_.push_back(&storage_->blocks.emplace_back(*this, static_cast<uint32_t>(blocks_.size())));
  return blocks_.back();
}

support::Graph Function::graph() const {
  std::vector<support::Edge> edges;
  edges.reserve(blocks_.size() * 2);
  for (const Block* block : blocks_) {
    for (const Block* successor : block->successors()) edges.push_back({block->id, successor->id});
  }
  return {static_cast<uint32_t>(blocks_.size()), edges};
}

void* Function::allocate(size_t bytes) {
  return bytes == 0 ? nullptr : storage_->arena.allocate(bytes, alignof(Value));
}

Value* Function::createValue(Op op, Type type) {
  auto* value = new (allocate(sizeof(Value))) Value();
  value->op = op;
  value->type = type;
  value->id = valueCount_++;
  return value;
}

Value* Function::createSlot(int64_t bytes, unsigned alignment) {
  Value* slot = createValue(Op::Slot, ptr);
  slot->number = bytes;
  slot->alignment = static_cast<uint8_t>(alignment);
  slots_.push_back(slot);
  return slot;
}

Value* Function::constant(Type type, int64_t bits) {
  bits = wrapTo(type, bits);
  Value*& leaf = storage_->leaves[{type, bits}];
  if (!leaf) {
    leaf = createValue(Op::Const, type);
    leaf->number = bits;
  }
  return leaf;
}

Value* Function::floatConstant(Type type, double value) {
  return constant(type, floatToBits(type, value));
}

Value* Function::addressOf(Symbol* target) {
  Value*& leaf = storage_->leaves[{ptr, 0, target}];
  if (!leaf) {
    leaf = createValue(Op::Symbol, ptr);
    leaf->symbol = target;
  }
  return leaf;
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
  address->dimensions_ = allocateArray<Dimension>(dimensions.size());
  std::ranges::copy(dimensions, address->dimensions_);
  address->number = offset;
  return address;
}

Value* Function::createSwitch(Value* value, std::span<Block* const> successors, std::span<const int64_t> cases) {
  Value* instruction = createInstruction(Op::Switch, voidType, {&value, 1}, successors);
  instruction->caseValues_ = allocateArray<int64_t>(cases.size());
  std::ranges::copy(cases, instruction->caseValues_);
  return instruction;
}

Value* Function::createCopy(const Value& original, std::span<Value* const> operands,
                            std::span<Block* const> successors) {
  Value* copy = nullptr;
  if (original.is(Op::Address)) {
    copy = createAddress(operands, {original.dimensions_, original.indexCount()}, 0);
  } else if (original.is(Op::Switch)) {
    copy = createSwitch(operands[0], successors, {original.caseValues_, original.caseCount()});
  } else {
    copy = createInstruction(original.op, original.type, operands, successors);
  }
  copy->predicate = original.predicate;
  copy->reduction = original.reduction;
  copy->hint = original.hint;
  copy->isVolatile = original.isVolatile;
  copy->isShortLoop = original.isShortLoop;
  copy->location = original.location;
  copy->number = original.number;
  if (original.is(Op::Call)) copy->signature = original.signature;
  return copy;
}

void Function::normalize() {
  if (!hasBody()) return;
  if (debug) debug->isErasingUnreachable = true;
  orderBlocks();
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
      std::vector<Block*>& predecessors = successor->predecessors_;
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
  std::erase_if(slots_, [](const Value* slot) { return !slot->isUsed(); });
  std::erase_if(storage_->leaves, [](const auto& entry) { return !entry.second->isUsed(); });
  valueCount_ = 0;
  auto restart = [](Value* value, uint32_t id) {
    value->id = id;
    value->firstUse_ = nullptr;
  };
  for (auto& [key, leaf] : storage_->leaves) restart(leaf, noId);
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
