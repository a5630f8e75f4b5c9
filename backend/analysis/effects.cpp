#include "backend/analysis/effects.h"

#include <algorithm>

#include "backend/mir/module.h"
#include "backend/mir/target.h"
#include "midend/ir/symbol.h"

namespace backend {
namespace {

bool isSpillSlot(const MachineFunction& function, Anchor object) {
  return object.isSlot() && function.slots[object.id].kind == Slot::Kind::Spill;
}

bool isPair(const Instruction& access) {
  return access.is(op::LoadPair) || access.is(op::StorePair);
}

uint64_t sizeOf(const MachineFunction& function, Anchor object) {
  if (object.isSlot()) return function.slots[object.id].size;
  const ir::Symbol& symbol = function.module.symbol(object.id);
  return symbol.isFunction ? 0 : static_cast<const ir::Variable&>(symbol).size;
}

bool differOnlyInOffset(const Address& a, const Address& b, bool sameRegisterValues) {
  if ((a.base || a.index) && !sameRegisterValues) return false;
  return a.anchor == b.anchor && a.base == b.base && a.index == b.index && a.scale == b.scale && a.extend == b.extend &&
         a.update == Address::Update::None && b.update == Address::Update::None;
}

}  // namespace

UnitSet readUnits(const MachineFunction& function, const Instruction& instruction) {
  UnitSet units;
  for (const Operand& operand : instruction.operands) {
    if (operand.isPhysical() && !operand.isDef && !operand.isUndefined) units |= operand.units();
  }
  if (instruction.has(ReadsFlags)) units |= UnitSet::flags();
  if (instruction.has(Calls) || instruction.unwind) units |= UnitSet::whole(function.target.registers.stackPointer);
  if (function.form >= Form::Framed && (instruction.is(op::Return) || instruction.is(op::TailCall))) {
    units |= function.target.convention.preserved | function.target.registers.reserved;
  }
  return units;
}

UnitSet writtenUnits(const MachineFunction& function, const Instruction& instruction) {
  UnitSet units;
  for (const Operand& operand : instruction.operands) {
    if (operand.isDef && operand.isPhysical()) units |= operand.writtenUnits();
  }
  if (instruction.has(WritesFlags)) units |= UnitSet::flags();
  if (instruction.has(Calls)) units |= function.target.convention.clobbered;
  if (instruction.unwind.stackGrowth != 0) units |= UnitSet::whole(function.target.registers.stackPointer);
  return units;
}

Reg slotBaseOf(const MachineFunction& function) {
  const RegisterFile& registers = function.target.registers;
  return function.movesStackPointer ? registers.framePointer : registers.stackPointer;
}

int64_t framePointerOffset(const MachineFunction& function) {
  return function.savedRegisters[0].offset + function.target.registers.framePointerBias;
}

/// Inline assembly is taken to have an instruction for each line or semicolon.
int64_t codeBytesOf(const MachineFunction& function, const Instruction& instruction) {
  int64_t bytes = function.target.encodedBytes(instruction);
  if (!instruction.is(op::Assembly)) return bytes;
  auto endsStatement = [](char c) { return c == '\n' || c == ';'; };
  return bytes * (1 + std::ranges::count_if(function.assembly[instruction[0].value], endsStatement));
}

bool hasSideEffect(const Instruction& instruction) {
  return instruction.has(Terminator | Calls | Stores | SideEffect) || instruction.isVolatile() || instruction.unwind;
}

bool isMovable(const Instruction& instruction) {
  return !instruction.is(op::Phi) && !hasSideEffect(instruction) &&
         std::ranges::none_of(instruction.operands, &Operand::isPhysical);
}

bool isRematerialisable(const Instruction& instruction) {
  if (!instruction.result() || instruction.is(op::Phi) || hasSideEffect(instruction)) return false;
  if (instruction.has(ReadsFlags | WritesFlags)) return false;
  if (instruction.mayLoad() && !instruction.facts().isReadOnly) return false;
  return std::none_of(instruction.operands.begin() + 1, instruction.operands.end(),
                      [](const Operand& operand) { return operand.isReg(); });
}

bool mayTrap(const MachineFunction& function, const Instruction& instruction) {
  if (instruction.has(MayTrap | Calls)) return true;
  if (!instruction.hasAddress() || instruction.has(NoAccess)) return false;
  Address address = instruction.address();
  if (!address.anchor || address.index || (address.anchor.isSlot() && address.base)) return true;
  if (!address.anchor.isSlot() && address.anchor.kind != Anchor::Kind::Symbol) return false;
  return address.offset < 0 || address.offset + uint64_t{instruction.accessBytes()} > sizeOf(function, address.anchor);
}

bool mayOverlap(const MachineFunction& function, const Instruction& a, const Instruction& b, bool sameRegisterValues) {
  Anchor objectA = a.facts().object;
  Anchor objectB = b.facts().object;
  if (objectA != objectB) {
    // No pointer reaches a spill slot, but a pair names no object when it spans two.
    bool hasSpill = isSpillSlot(function, objectA) || isSpillSlot(function, objectB);
    if ((objectA && objectB) || (hasSpill && !isPair(objectA ? b : a))) return false;
  }
  Address first = a.address();
  Address second = b.address();
  if (!differOnlyInOffset(first, second, sameRegisterValues)) return true;
  return first.offset < second.offset + b.accessBytes() && second.offset < first.offset + a.accessBytes();
}

bool mayClobber(const MachineFunction& function, const Instruction& writer, const Instruction& load,
                bool sameRegisterValues) {
  if (!writer.has(Calls | Stores | SideEffect) || load.facts().isReadOnly) return false;
  if (writer.hasAddress() && !writer.has(SideEffect)) return mayOverlap(function, writer, load, sameRegisterValues);
  return !isSpillSlot(function, load.facts().object);
}

bool mustStayOrdered(const MachineFunction& function, const Instruction& a, const Instruction& b,
                     bool sameRegisterValues) {
  auto isBarrier = [](const Instruction& it) { return it.has(Calls | SideEffect) || it.isVolatile() || it.unwind; };
  auto touchesMemory = [](const Instruction& it) { return it.mayStore() || (it.mayLoad() && !it.facts().isReadOnly); };
  if (isBarrier(a)) return isBarrier(b) || touchesMemory(b) || b.has(MayTrap);
  if (isBarrier(b)) return touchesMemory(a) || a.has(MayTrap);
  if (!touchesMemory(a) || !touchesMemory(b) || (!a.mayStore() && !b.mayStore())) return false;
  return mayOverlap(function, a, b, sameRegisterValues);
}

bool shareWrittenRegister(const MachineFunction& function, const Instruction& a, const Instruction& b) {
  for (const Operand& operand : a.operands) {
    if (operand.isVirtual() && (b.defines(operand.reg) || (operand.isDef && b.reads(operand.reg)))) return true;
  }
  UnitSet writtenByA = writtenUnits(function, a) - UnitSet::flags();
  UnitSet writtenByB = writtenUnits(function, b) - UnitSet::flags();
  return writtenByA.overlaps(writtenByB | readUnits(function, b)) || writtenByB.overlaps(readUnits(function, a));
}

bool clearsUpperHalf(const MachineFunction& function, const Instruction& instruction) {
  Reg result = instruction.result();
  if (!result || instruction.has(KeepsUpper) || function.bankOf(result) != Bank::General) return false;
  return instruction.info().specs[0].bytesFor(instruction.shape) == 4;
}

bool areIdentical(const Instruction& a, const Instruction& b, bool ignoreVirtualResults) {
  if (a.opcode() != b.opcode() || a.shape != b.shape || a.condition != b.condition || a.unwind != b.unwind) {
    return false;
  }
  auto same = [&](const Operand& left, const Operand& right) {
    bool bothResults = left.isDef && right.isDef && left.isVirtual() && right.isVirtual();
    return ignoreVirtualResults && bothResults ? left.bytes == right.bytes : left == right;
  };
  return std::ranges::equal(a.operands, b.operands, same) && (!a.hasAddress() || a.address() == b.address());
}

}  // namespace backend
