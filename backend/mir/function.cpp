#include "backend/mir/function.h"

#include <array>

#include "backend/mir/debug_values.h"
#include "backend/mir/module.h"
#include "backend/mir/target.h"
#include "midend/ir/symbol.h"

namespace backend {

std::string_view nameOf(Form form) {
  constexpr std::array<std::string_view, 6> names = {"ssa", "nophis", "tied", "physical", "framed", "final"};
  return names[static_cast<size_t>(form)];
}

Instruction* Block::firstNonPhi() const {
  Instruction* instruction = first_;
  while (instruction != nullptr && instruction->is(op::Phi)) instruction = instruction->next();
  return instruction;
}

void Block::insert(Instruction* position, Instruction* instruction) {
  if (position == instruction) return;
  if (instruction->block_ != nullptr) instruction->erase();
  Instruction* previous = position != nullptr ? position->previous_ : last_;
  ++size_;
  instruction->block_ = this;
  instruction->previous_ = previous;
  instruction->next_ = position;
  (previous != nullptr ? previous->next_ : first_) = instruction;
  (position != nullptr ? position->previous_ : last_) = instruction;
}

void Block::remove(Instruction* instruction) {
  (instruction->previous_ != nullptr ? instruction->previous_->next_ : first_) = instruction->next_;
  (instruction->next_ != nullptr ? instruction->next_->previous_ : last_) = instruction->previous_;
  --size_;
  instruction->block_ = nullptr;
  instruction->previous_ = instruction->next_ = nullptr;
}

MachineFunction::MachineFunction(MachineModule& module, SymbolId symbol)
    : module(module), target(module.target), symbol(symbol) {}

MachineFunction::~MachineFunction() = default;

const std::string& MachineFunction::name() const {
  return module.symbol(symbol).name;
}

Block* MachineFunction::newBlock() {
  Block* block = &blockStorage_.emplace_back(&blockArena_);
  block->index = blocks.size();
  blocks.push_back(block);
  return block;
}

void MachineFunction::updateCfg() {
  uint32_t index = 0;
  for (Block* block : blocks) {
    block->index = index++;
    block->predecessors.clear();
    block->successors.clear();
  }
  for (Block* block : blocks) {
    for (const Operand& operand : block->terminator()->operands) {
      if (!operand.isBlock()) continue;
      auto& predecessors = operand.block->predecessors;
      if (!predecessors.empty() && predecessors.back() == block) continue;
      predecessors.push_back(block);
      block->successors.push_back(operand.block);
    }
  }
}

Instruction* MachineFunction::newInstruction(Opcode opcode, Shape shape) {
  ++instructionsInArena_;
  void* memory = arena_->allocate(sizeof(Instruction), alignof(Instruction));
  return new (memory) Instruction(target.opcodes[opcode], shape, arena_.get());
}

Instruction* MachineFunction::clone(const Instruction& original) {
  Instruction* copy = newInstruction(original.opcode(), original.shape);
  *copy = original;
  copy->block_ = nullptr;
  copy->previous_ = copy->next_ = nullptr;
  return copy;
}

Reg MachineFunction::newRegister(RegClass regClass) {
  classes_.push_back(regClass);
  return Reg::virtualAt(classes_.size() - 1);
}

SlotId MachineFunction::newSlot(const Slot& slot) {
  slots.push_back(slot);
  return slots.size() - 1;
}

ConstantId MachineFunction::constantFor(const std::string& bytes) {
  auto [entry, isNew] = constantIds_.try_emplace(bytes, constants.size());
  if (isNew) constants.push_back(bytes);
  return entry->second;
}

void numberInstructions(const MachineFunction& function, uint32_t step) {
  uint32_t position = 1;
  for (const Block* block : function.blocks) {
    for (Instruction& instruction : *block) {
      instruction.position = position;
      position += step;
    }
  }
}

}  // namespace backend
