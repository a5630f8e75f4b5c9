#include "backend/mir/builder.h"

#include <algorithm>

#include "backend/mir/target.h"
#include "support/errors.h"

namespace backend {

Instruction* Builder::emit(Opcode opcode, Shape shape, std::initializer_list<Input> operands, Condition condition) {
  return build(opcode, shape, Reg(), operands, condition);
}

Reg Builder::compute(Opcode opcode, Shape shape, std::initializer_list<Input> inputs, Condition condition) {
  const OperandSpec& spec = function.target.opcodes[opcode].specs[0];
  Bank bank = spec.takesGeneral ? Bank::General : Bank::Vector;
  if (spec.takesGeneral && spec.takesVector && inputs.begin()->operand.isReg()) {
    bank = function.bankOf(inputs.begin()->operand.reg);
  }
  auto bytes = static_cast<uint8_t>(std::max(spec.bytesFor(shape), 4U));
  Reg result = function.newRegister({bank, bytes, spec.isTuple ? shape.count : uint8_t{1}});
  build(opcode, shape, result, inputs, condition);
  return result;
}

Reg Builder::computeAs(RegClass regClass, Opcode opcode, std::initializer_list<Input> inputs) {
  Reg result = function.newRegister(regClass);
  build(opcode, shapeOf(regClass), result, inputs, Condition::None);
  return result;
}

Reg Builder::loadConstant(const std::string& bytes) {
  Address address = Address::at(Anchor::constant(function.constantFor(bytes)));
  address.facts.isAligned = bytes.size() > UnitSet::lowerBytes;
  return computeAs({Bank::Vector, static_cast<uint8_t>(bytes.size())}, op::Load, {address});
}

Instruction* Builder::insert(Instruction* instruction) {
  block_->insert(before_, instruction);
  return instruction;
}

Instruction* Builder::build(Opcode opcode, Shape shape, Reg result, std::initializer_list<Input> inputs,
                            Condition condition) {
  Instruction* instruction = function.newInstruction(opcode, shape);
  instruction->location = location;
  instruction->condition = condition;

  unsigned index = result ? 1 : 0;
  size_t count = index + inputs.size();
  support::require(count == instruction->info().specCount, "an instruction has the wrong number of operands");
  bool hasAddress = std::ranges::any_of(inputs, [](const Input& input) { return input.operand.isMemory(); });
  instruction->operands.reserve(hasAddress ? count + 2 : count);
  instruction->operands.resize(count);
  if (result) instruction->setRegister(0, result);
  for (const Input& input : inputs) {
    const Operand& operand = input.operand;
    if (operand.isMemory()) {
      instruction->setAddress(index, input.address);
    } else if (operand.isImmediate()) {
      instruction->setImmediate(index, operand.value);
    } else if (operand.isReg() && operand.bytes == 0) {
      instruction->setRegister(index, operand.reg);
    } else {
      instruction->operands[index] = operand;
    }
    ++index;
  }
  return insert(instruction);
}

}  // namespace backend
