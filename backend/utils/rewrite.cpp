#include "backend/utils/rewrite.h"

#include <utility>

#include "backend/mir/builder.h"
#include "backend/mir/target.h"

namespace backend {
namespace {

constexpr unsigned alignedAccessBytes = 16;

bool isReplaceableInput(const Instruction& instruction, unsigned index) {
  return index < instruction.info().specCount && instruction[index].isUse() && !instruction.isTied(index);
}

}  // namespace

bool commute(const MachineFunction& function, Instruction& instruction) {
  if (!instruction.has(Commutes)) return false;
  unsigned first = firstCommutable(instruction);
  if (!instruction[first].isReg() || !instruction[first + 1].isReg()) return false;
  if (function.form >= Form::Tied && (instruction.isTied(first) || instruction.isTied(first + 1))) return false;
  std::swap(instruction[first], instruction[first + 1]);
  if (instruction.condition != Condition::None) instruction.condition = inverted(instruction.condition);
  return true;
}

bool foldImmediate(const MachineFunction& function, Instruction& instruction, unsigned index, int64_t value) {
  if (!isReplaceableInput(instruction, index) || !instruction.info().specs[index].takesImmediate) return false;
  Shape shape = instruction.shape;
  if (!function.target.acceptsImmediate(instruction.opcode(), shape, signExtended(value, shape.bytes))) return false;
  instruction.setImmediate(index, value);
  return true;
}

bool foldMemory(const MachineFunction& function, Instruction& instruction, unsigned index, const Address& address,
                unsigned readableBytes) {
  if (!isReplaceableInput(instruction, index) || instruction.hasAddress() || address.facts.isVolatile) return false;
  const OperandSpec& spec = instruction.info().specs[index];
  unsigned bytes = spec.bytesFor(instruction.shape);
  if (!spec.takesMemory || bytes > readableBytes) return false;
  if (instruction.has(Aligned) && bytes >= alignedAccessBytes && !address.facts.isAligned) return false;
  if (!function.target.acceptsAddress(instruction.opcode(), bytes, address)) return false;
  instruction.setAddress(index, address);
  return true;
}

Instruction* unfoldMemory(MachineFunction& function, Instruction& instruction) {
  if (!instruction.mayLoad() || instruction.mayStore()) return nullptr;
  unsigned index = instruction.memoryOperand();
  const OperandSpec& spec = instruction.info().specs[index];
  auto bytes = static_cast<uint8_t>(instruction.accessBytes());
  if ((!spec.takesGeneral && !spec.takesVector) || bytes < 4) return nullptr;
  RegClass regClass{spec.takesGeneral ? Bank::General : Bank::Vector, bytes};
  Reg loaded = Builder(function, instruction).computeAs(regClass, op::Load, {instruction.address()});
  instruction.setRegister(index, loaded);
  return instruction.previous();
}

}  // namespace backend
