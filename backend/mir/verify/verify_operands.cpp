#include "backend/mir/verify/verify_operands.h"

#include <algorithm>

#include "backend/analysis/effects.h"
#include "backend/mir/target.h"

namespace backend {
namespace {

const char* formFlaw(Form form, const Instruction& instruction) {
  if (form > Form::Ssa && (instruction.is(op::Phi) || instruction.is(op::Widen) || instruction.is(op::Perm) ||
                           instruction.is(op::AnyOrder))) {
    return "this opcode exists only in SSA form";
  }
  if (form >= Form::Tied && (instruction.is(op::Tuple) || instruction.is(op::Insert))) {
    return "this opcode does not outlive the two-address pass";
  }
  if (form > Form::Tied && instruction.is(op::CallTwice)) return "this opcode does not outlive the returns-twice pass";
  if (form >= Form::Framed && instruction.anchor().isSlot()) return "once the frame exists, a slot is an offset";
  if (form < Form::Framed && instruction.unwind) return "only a prologue or an epilogue changes the frame";
  if (form < Form::Physical && instruction.hasAddress() && instruction.address().update != Address::Update::None) {
    return "an address updates its base only after allocation";
  }
  return nullptr;
}

const char* shapeFlaw(const Target& target, const Instruction& instruction) {
  Shape shape = instruction.shape;
  if (shape.lane != 0 && shape.bytes < 16) return "a vector has 128 bits or more";
  bool isNarrow = shape.bytes != 0 && shape.bytes < 4;
  if (isNarrow && !instruction.hasAddress() && !isAtomicAccess(instruction.opcode())) {
    return "only an access to memory has fewer than 32 bits";
  }
  bool isWord = shape.bytes != 0 && shape.bytes <= 8 && shape.lane == 0;
  if (isAtomicAccess(instruction.opcode()) && !isWord) return "an atomic access has 8 to 64 bits";
  return target.acceptsShape(instruction.opcode(), shape) ? nullptr : "this opcode does not exist in this shape";
}

const char* registerFlaw(const MachineFunction& function, const Operand& operand) {
  if (operand.bytes == 0) return "this opcode needs a width, such as .32";
  bool isGeneral = function.bankOf(operand.reg) == Bank::General;
  if (operand.bytes > function.target.widestRegister(function.bankOf(operand.reg))) {
    return "an operand is wider than any register";
  }
  if (operand.count > 1 && (isGeneral || !function.target.opcodes.has(op::Tuple))) return "there is no such tuple";
  if (operand.isPhysical()) {
    return operand.reg.number() + operand.count > Reg::perBank ? "a tuple runs past the last register" : nullptr;
  }
  if (function.form >= Form::Physical) return "a virtual register remains after allocation";
  if (operand.isFixed) return "a fixed operand must be a physical register";
  RegClass regClass = function.classOf(operand.reg);
  if (operand.bytes > regClass.bytes || operand.part + operand.count > regClass.count) {
    return "an operand is wider than its register's class";
  }
  if (function.form == Form::Ssa && operand.isDef && operand.count < regClass.count) {
    return "in SSA form, a result is the whole of its tuple";
  }
  if ((operand.isBase || operand.isIndex) && !isGeneral) return "an address needs general registers";
  return nullptr;
}

const char* listedOperandFlaw(const MachineFunction& function, const Instruction& instruction, unsigned index) {
  const OperandSpec& spec = instruction.info().specs[index];
  const Operand& operand = instruction[index];
  if (spec.isDef != operand.isDef) return "this opcode has another number of results";
  switch (operand.kind) {
    case Operand::Kind::Block: return spec.takesBlock ? nullptr : "a block cannot stand here";
    case Operand::Kind::Symbol: return spec.takesSymbol ? nullptr : "a symbol cannot stand here";
    case Operand::Kind::Immediate:
      if (!spec.takesImmediate) return "an immediate cannot stand here";
      if (instruction.is(op::Assembly)) {
        return static_cast<uint64_t>(operand.value) < function.assembly.size() ? nullptr : "there is no such text";
      }
      if (instruction.is(op::Prefetch)) {
        return operand.value >= 0 && operand.value < 8 ? nullptr : "there is no such prefetch";
      }
      return function.target.acceptsImmediate(instruction.opcode(), instruction.shape, operand.value)
                 ? nullptr
                 : "this immediate cannot be encoded";
    case Operand::Kind::Memory:
      if (!spec.takesMemory || instruction.memoryOperand() != int(index)) return "an address cannot stand here";
      if (instruction.accessBytes() == 0) return "this opcode needs a width, such as .32";
      return function.target.acceptsAddress(instruction.opcode(), instruction.accessBytes(), instruction.address())
                 ? nullptr
                 : "this address cannot be encoded";
    case Operand::Kind::Register: break;
  }
  if (!operand.reg || !spec.takes(function.bankOf(operand.reg))) return "a register of this bank cannot stand here";
  bool promisesUpperHalf = index == 0 && operand.bytes == 8 && clearsUpperHalf(function, instruction);
  if (operand.bytes != spec.bytesFor(instruction.shape) && !promisesUpperHalf) return "an operand has the wrong width";
  return nullptr;
}

const char* extraOperandFlaw(const MachineFunction& function, const Instruction& instruction, size_t index) {
  const Operand& operand = instruction[index];
  if (operand.isFixed || operand.isBase || operand.isIndex) {
    return instruction.is(op::Phi) || instruction.is(op::Copy) ? "this opcode takes no fixed operands" : nullptr;
  }
  if (!instruction.has(Variadic) || operand.isDef) return "this opcode has fewer operands";
  if (instruction.is(op::JumpTable) || (instruction.is(op::Phi) && index % 2 == 0)) {
    return operand.isBlock() ? nullptr : "a block must stand here";
  }
  bool isLikeResult = operand.isVirtual() && instruction[0].isVirtual() && operand.bytes == instruction.shape.bytes &&
                      function.bankOf(operand.reg) == function.bankOf(instruction[0].reg);
  return isLikeResult ? nullptr : "the values must be virtual registers like the result";
}

const char* constraintFlaw(const MachineFunction& function, const Instruction& instruction) {
  if (instruction.is(op::Copy) && function.bankOf(instruction[0].reg) != function.bankOf(instruction[1].reg)) {
    return "a copy stays in one bank; use bitcast";
  }
  if (instruction.is(op::Bitcast) && function.bankOf(instruction[0].reg) == function.bankOf(instruction[1].reg)) {
    return "a bitcast crosses banks; use copy";
  }
  if (instruction.is(op::Widen) && !(instruction[0].isVirtual() && instruction[1].isVirtual())) {
    return "widen needs virtual registers";
  }
  if (instruction.is(op::Tuple) && instruction.operands.size() != 1U + instruction.shape.count) {
    return "a tuple needs one value for each part";
  }
  if (instruction.is(op::Insert) && uint64_t(instruction[3].value) >= instruction.shape.count) {
    return "there is no such part";
  }
  if (instruction.is(op::Perm) && (instruction.shape.lane < 4 || instruction.shape.bytes < 16)) {
    return "a perm needs a whole vector with lanes of 32 or 64 bits";
  }
  auto isDestroyed = [&](Reg scratch) { return instruction.defines(scratch); };
  if (instruction.is(op::JumpTable) && !std::ranges::all_of(function.target.jumpTableScratch, isDestroyed)) {
    return "a jump through a table must list its scratch registers in defs";
  }
  if (isAtomicUpdate(instruction.opcode()) && !std::ranges::all_of(function.target.atomicScratch, isDestroyed)) {
    return "an atomic update must list its scratch registers in defs";
  }
  if (instruction.is(op::GrowStack) && !isDestroyed(function.target.probeScratch)) {
    return "growing the stack must list its scratch register in defs";
  }
  if ((instruction.is(op::GrowStack) || instruction.is(op::SetStack)) && !function.movesStackPointer) {
    return "the function must say moves-stack-pointer";
  }
  int tied = instruction.tiedOperand();
  if (function.form >= Form::Tied && tied >= 0 && instruction[tied].reg != instruction[0].reg) {
    return "the tied input must be the same register as the result";
  }
  for (const Operand& early : instruction.operands) {
    if (!early.isEarly || !early.isPhysical()) continue;
    for (const Operand& input : instruction.operands) {
      if (input.isUse() && input.isPhysical() && input.units().overlaps(early.units())) {
        return "an early-clobber result overlaps an input";
      }
    }
  }
  return nullptr;
}

}  // namespace

const char* operandFlaw(const MachineFunction& function, const Instruction& instruction) {
  if (instruction.operands.size() < instruction.info().specCount) return "this opcode has more operands";
  if (instruction.has(Conditional | ReadsFlags) != (instruction.condition != Condition::None)) {
    return instruction.condition == Condition::None ? "this opcode needs a condition, such as .eq"
                                                    : "this opcode takes no condition";
  }
  bool testsOneRegister = instruction.is(op::BranchZero) || instruction.is(op::BranchBit);
  if (testsOneRegister && !isEquality(instruction.condition)) return "this opcode tests only eq and ne";
  for (size_t index = 0; index < instruction.operands.size(); ++index) {
    const char* flaw = index < instruction.info().specCount ? listedOperandFlaw(function, instruction, index)
                                                            : extraOperandFlaw(function, instruction, index);
    if (flaw == nullptr && instruction[index].isReg()) flaw = registerFlaw(function, instruction[index]);
    if (flaw != nullptr) return flaw;
  }
  if (const char* flaw = shapeFlaw(function.target, instruction)) return flaw;
  if (const char* flaw = formFlaw(function.form, instruction)) return flaw;
  return constraintFlaw(function, instruction);
}

}  // namespace backend
