// The walk over the function, phis, and constants.
#include "backend/select/selector.h"

#include <algorithm>
#include <cstring>

#include "backend/analysis/effects.h"
#include "backend/utils/cfg_edit.h"
#include "support/errors.h"

namespace backend {

using ir::Op;

Selector::Selector(const ir::Function& source, MachineFunction& function, bool optimise)
    : function(function),
      target(function.target),
      builder(function, nullptr),
      optimise(optimise),
      source_(source),
      selected_(source.valueCount()),
      phiInputs_(source.blocks().size()) {
  if (optimise) cycles_.emplace(source.graph());
}

void Selector::run() {
  planStack();
  createBlocksAndPhis();
  for (const ir::Block* block : source_.blocks()) selectBlock(*block);
  function.blocks = std::move(layout_);
  function.updateCfg();
  // A jump table has no edge to a default that cannot be reached.
  auto isCutOff = [](const Block* block) { return block->index != 0 && block->predecessors.empty(); };
  if (std::ranges::any_of(function.blocks, isCutOff)) removeUnreachableBlocks(function);
  if (source_.debug) selectDebugRecords();
}

void Selector::createBlocksAndPhis() {
  for (const ir::Block* block : source_.blocks()) {
    blocks_.push_back(function.newBlock());
    builder.moveTo(blocks_.back());
    std::vector<Part> phis;
    for (const Value* phi : block->phis()) addParts(phis, phi);
    for (auto [phi, isHigh] : phis) {
      RegClass regClass = classOf(typeOf({phi}));
      Reg result = function.newRegister(regClass);
      bind({phi, isHigh}, result);
      builder.location = phi->location;
      Instruction* instruction = builder.emit(op::Phi, regClass.bytes, {result});
      instruction->operands.reserve(1 + 2 * phi->operandCount());
      for (unsigned index = 0; index < phi->operandCount(); ++index) {
        phiInputs_[phi->incomingBlock(index)->id].push_back({instruction, {phi->operand(index), isHigh}, Reg()});
      }
    }
  }
}

void Selector::continueIn(Block* block) {
  layout_.push_back(block);
  builder.moveTo(block);
}

void Selector::selectBlock(const ir::Block& block) {
  block_ = &block;
  size_t firstBlock = layout_.size();
  continueIn(blockFor(&block));
  threadLocals_.clear();
  if (&block == source_.entry()) {
    receiveParameters();
    if (needsStackGuard()) placeStackGuard();
  }
  std::vector<PhiInput>& inputs = phiInputs_[block.id];
  for (const Value* value : block.instructions()) {
    builder.location = value->location;
    if (isTerminator(value->op)) {
      for (PhiInput& input : inputs) input.reg = reg(input.value);
    }
    selectInstruction(*value);
  }
  connectPhis(inputs, firstBlock);
}

/// A switch becomes several blocks, and each of those that reaches a phi's block needs an entry in it.
void Selector::connectPhis(std::vector<PhiInput>& inputs, size_t firstBlock) {
  if (inputs.empty()) return;
  auto destination = [](const PhiInput& input) { return input.phi->block()->index; };
  for (Block* from : std::span(layout_).subspan(firstBlock)) {
    for (const Operand& operand : from->terminator()->operands) {
      if (!operand.isBlock()) continue;
      auto first = std::ranges::lower_bound(inputs, operand.block->index, {}, destination);
      auto last = std::ranges::upper_bound(inputs, operand.block->index, {}, destination);
      for (const PhiInput& input : std::span(first, last)) {
        size_t count = input.phi->incomingCount();
        if (count == 0 || input.phi->incomingBlock(count - 1) != from) input.phi->addIncoming(input.reg, from);
      }
    }
  }
}

void Selector::selectInstruction(const Value& value) {
  current_ = &value;
  checkSelectable(value);
  switch (value.op) {
    case Op::Phi:
    case Op::Result:
    case Op::LifetimeStart:
    case Op::LifetimeEnd: break;
    case Op::Address: selectAddress(value); break;
    case Op::Load: value.access.isAtomic() ? selectAtomicLoad(value) : selectLoad(value); break;
    case Op::Store:
      if (value.access.isAtomic()) {
        selectAtomicStore(value);
      } else if (!selectStore(value)) {
        selectPlainStore(value);
      }
      break;
    case Op::AtomicRmw:
    case Op::CompareExchange: selectAtomicUpdate(value); break;
    case Op::Fence: selectFence(value); break;
    case Op::Assembly: selectAssembly(value); break;
    case Op::StackAllocate: bind(value, selectStackAllocate(value)); break;
    case Op::StackSave: bind(value, getStack()); break;
    case Op::StackRestore: setStack(reg(value.operand(0))); break;
    case Op::Trap: builder.emit(op::Trap, {}, {}); break;
    case Op::Prefetch:
    case Op::PrefetchForWrite: selectPrefetch(value); break;
    case Op::FrameAddress: bind(value, builder.compute(op::Copy, 8, {target.registers.framePointer})); break;
    case Op::ReturnAddress:
      bind(value,
           builder.computeAs(classOf(ir::ptr), op::Load,
                             {Address::at(target.registers.framePointer, 8 - target.registers.framePointerBias)}));
      break;
    case Op::Fill: selectFill(value); break;
    case Op::Copy: selectCopy(value); break;
    case Op::Call: selectCall(value); break;
    case Op::VaStart: fillVaList(addressOf(value.operand(0)), variadicArea_); break;
    case Op::LoadInterleaved:
    case Op::StoreInterleaved: selectVectorOperation(value); break;
    case Op::Jump: builder.jump(blockFor(value.successor(0))); break;
    case Op::Branch: selectBranch(value); break;
    case Op::Switch: selectSwitch(value); break;
    case Op::Return: selectReturn(value); break;
    case Op::Unreachable: builder.emit(op::Unreachable, {}, {}); break;
    default:
      if (value.isUsed() && !isOnlyTested(value)) bind(value, selectComputation(value));
  }
}

void Selector::bind(const Value& value, Reg reg) {
  const Instruction* last = builder.block()->terminator();
  selected_[value.id].reg = reg;
  selected_[value.id].clearsUpperHalf = last != nullptr && last->result() == reg && clearsUpperHalf(function, *last);
}

std::vector<const ir::Value*> Selector::resultsOf(const Value& producer) {
  std::vector<const Value*> results(producer.resultTypes().size());
  if (!results.empty()) results[0] = &producer;
  for (const Value* next = producer.next; next->is(Op::Result); next = next->next) {
    if (next->isUsed()) results[next->resultIndex()] = next;
  }
  return results;
}

bool Selector::isNear(const Value* value, const ir::Block& user) const {
  if (value->block == &user) return true;
  return cycles_ && value->block != nullptr && cycles_->innermost(value->block->id) == cycles_->innermost(user.id);
}

RegClass Selector::classOf(ir::Type type) {
  Bank bank = type.isVector() || type.isFloat() ? Bank::Vector : Bank::General;
  return {bank, static_cast<uint8_t>(std::max(type.bytes(), 4U))};
}

Shape Selector::shapeOf(ir::Type type) {
  return {classOf(type).bytes, type.isVector() ? type.scalar().bytes() : 0};
}

Reg Selector::reg(const Value* value) {
  const Selected& selected = selected_[value->id];
  if (selected.reg) return selected.reg;
  if (value->isConstant()) return constant(value->type, bitsOf(value));
  if (value->is(Op::WideConst)) return builder.loadConstant(bytesOf(value->wideBits()));
  support::require(value->type.isPointer(), "a value is used before it is selected");
  return addressInRegister(addressOf(value));
}

Reg Selector::constant(ir::Type type, int64_t bits) {
  Shape shape = shapeOf(type);
  if (classOf(type).bank == Bank::General) return constant(shape, bits);
  if (target.acceptsImmediate(op::FImm, shape, bits)) return builder.compute(op::FImm, shape, {bits});
  std::string bytes(shape.bytes, '\0');
  for (size_t offset = 0; offset < bytes.size(); offset += shape.elementBytes()) {
    std::memcpy(&bytes[offset], &bits, shape.elementBytes());
  }
  return builder.loadConstant(bytes);
}

Input Selector::immediateOrReg(Opcode opcode, Shape shape, int64_t bits) {
  if (target.acceptsImmediate(opcode, shape, signExtended(bits, shape.bytes))) return bits;
  return constant(Shape(std::max<unsigned>(shape.bytes, 4)), bits);
}

Input Selector::immediateOrReg(Opcode opcode, Shape shape, const Value* value) {
  return value->isConstant() ? immediateOrReg(opcode, shape, bitsOf(value)) : Input(reg(value));
}

}  // namespace backend
