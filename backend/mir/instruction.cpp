#include "backend/mir/instruction.h"

#include <algorithm>

#include "backend/mir/function.h"

namespace backend {

bool Operand::operator==(const Operand& other) const {
  if (kind != other.kind) return false;
  if (isBlock()) return block == other.block;
  if (!isReg()) return value == other.value;
  return reg == other.reg && bytes == other.bytes && part == other.part && count == other.count &&
         isDef == other.isDef && isUndefined == other.isUndefined && isBase == other.isBase && isIndex == other.isIndex;
}

bool Instruction::reads(Reg reg) const {
  return std::ranges::any_of(operands, [&](const Operand& operand) { return operand.isUse() && operand.reg == reg; });
}

bool Instruction::defines(Reg reg) const {
  return std::ranges::any_of(operands, [&](const Operand& operand) { return operand.isDef && operand.reg == reg; });
}

void Instruction::addFixedUse(Reg reg, unsigned bytes) {
  operands.push_back(Operand::use(reg, bytes));
  operands.back().isFixed = true;
}

void Instruction::addFixedDef(Reg reg, unsigned bytes) {
  operands.push_back(Operand::def(reg, bytes));
  operands.back().isFixed = true;
}

void Instruction::setRegister(unsigned index, Reg reg) {
  if (int(index) == memoryOperand_) dropAddress();
  const OperandSpec& spec = info_->specs[index];
  Operand operand = Operand::use(reg, spec.bytesFor(shape), spec.isTuple ? shape.count : 1);
  operand.isDef = spec.isDef;
  operand.isEarly = spec.isEarly;
  operands[index] = operand;
}

void Instruction::setImmediate(unsigned index, int64_t value) {
  if (int(index) == memoryOperand_) dropAddress();
  operands[index] = Operand::immediate(shape.lane == 0 ? signExtended(value, shape.bytes) : value);
}

Address Instruction::address() const {
  Address address = *address_;
  for (size_t index = info_->specCount; index < operands.size(); ++index) {
    if (operands[index].isBase) address.base = operands[index].reg;
    if (operands[index].isIndex) address.index = operands[index].reg;
  }
  return address;
}

void Instruction::setAddress(unsigned index, const Address& address) {
  dropAddress();
  memoryOperand_ = static_cast<int8_t>(index);
  operands[index] = Operand();
  operands[index].kind = Operand::Kind::Memory;
  auto* kept = operands.get_allocator().new_object<Address>(address);
  kept->base = kept->index = Reg();
  address_ = kept;

  // The low half of a sum depends only on the low halves of its terms.
  unsigned bytes = is(op::Lea) ? shape.bytes : 8;
  auto position = operands.begin() + info_->specCount;
  if (address.index) {
    position =
        operands.insert(position, Operand::use(address.index, address.extend == Address::Extend::None ? bytes : 4));
    position->isIndex = true;
  }
  if (address.base) {
    position = operands.insert(position, Operand::use(address.base, bytes));
    position->isBase = true;
    position->isFixed = address.update != Address::Update::None;
  }
  if (address.update != Address::Update::None) addFixedDef(address.base, 8);
}

void Instruction::dropAddress() {
  if (!hasAddress()) return;
  if (address_->update != Address::Update::None) operands.pop_back();
  std::erase_if(operands, [](const Operand& operand) { return operand.isBase || operand.isIndex; });
  address_ = &noAddress;
  memoryOperand_ = -1;
}

unsigned Instruction::accessBytes() const {
  unsigned registers = is(op::LoadPair) || is(op::StorePair) ? 2 : shape.count;
  return info_->specs[memoryOperand_].bytesFor(shape) * registers;
}

void Instruction::addIncoming(Reg value, Block* from) {
  operands.push_back(Operand::use(value, shape.bytes, shape.count));
  operands.push_back(Operand::target(from));
}

void Instruction::erase() {
  block_->remove(this);
}

}  // namespace backend
