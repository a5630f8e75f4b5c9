// The registers, the calling convention and the operand forms of x86-64.
#include "backend/x86_64/target.h"

#include <bit>
#include <optional>

#include "backend/mir/function.h"
#include "backend/x86_64/aggregate_abi.h"
#include "backend/x86_64/opcodes.h"

namespace backend::x86_64 {
namespace {

constexpr unsigned maxLeaShift = 3;

std::vector<Reg> firstVectors(unsigned count) {
  std::vector<Reg> registers;
  for (unsigned number = 0; number < count; ++number) registers.push_back(Reg::vector(number));
  return registers;
}

/// The address whose value a tied instruction computes.
std::optional<Address> asAddress(const Instruction& tied) {
  if (tied.hasAddress()) return std::nullopt;
  Address address = Address::at(tied[1].reg);
  if (tied.is(op::Add) && tied[2].isReg()) {
    address.index = tied[2].reg;
  } else if ((tied.is(op::Add) || tied.is(op::Sub)) && tied[2].isImmediate()) {
    address.offset = tied.is(op::Add) ? tied[2].value : -tied[2].value;
  } else if (tied.is(op::Shl) && tied[2].value <= maxLeaShift) {
    address.index = address.base;
    if (tied[2].value > 1) {
      address.base = Reg();
      address.scale = 1 << tied[2].value;
    }
  } else {
    return std::nullopt;
  }
  return address;
}

}  // namespace

X86Target::X86Target(bool hasAvx2) : hasAvx2(hasAvx2) {
  name = "x86_64";
  march = hasAvx2 ? "x86-64-v3" : "x86-64";
  addOpcodes(opcodes, hasAvx2);
  describeRegisters();
  describeConvention();
  describeVectors();
  aggregateAbi = &x86_64::aggregateAbi();
  prologueScratch = UnitSet::flags() | UnitSet::whole(r11);
  jumpTableScratch = {r10, r11};
  atomicScratch = {rax};
  probeScratch = r11;
  threadOffsetSuffix = "@dtpoff";
  largeZeroSection = ".section .lbss, \"awl\", %nobits";
  loopAlignment = 32;
  facts.integerRegisters = registers.allocatable.general.size();
  facts.hasIndexWithOffset = true;
  facts.hasSlowDivision = true;
}

void X86Target::describeRegisters() {
  constexpr std::array<std::string_view, 8> oldNames = {"rax", "rcx", "rdx", "rbx", "rsp", "rbp", "rsi", "rdi"};
  constexpr std::array<uint8_t, 8> oldDwarfNumbers = {0, 2, 1, 3, 7, 6, 4, 5};
  constexpr unsigned firstVectorDwarfNumber = 17;
  for (unsigned number = 0; number < registersPerBank; ++number) {
    bool isOld = number < oldNames.size();
    registers.names[Reg::general(number).id()] = isOld ? std::string(oldNames[number]) : 'r' + std::to_string(number);
    registers.dwarfNumbers[Reg::general(number).id()] = isOld ? oldDwarfNumbers[number] : number;
    registers.names[Reg::vector(number).id()] = "xmm" + std::to_string(number);
    registers.dwarfNumbers[Reg::vector(number).id()] = firstVectorDwarfNumber + number;
  }
  registers.allocatable = {{rax, rcx, rdx, rsi, rdi, r8, r9, r10, r11, rbx, rbp, r12, r13, r14, r15},
                           firstVectors(registersPerBank)};
  registers.stackPointer = rsp;
  registers.framePointer = rbp;
  registers.reserved = UnitSet::whole(rsp);
}

void X86Target::describeConvention() {
  convention.arguments = {{rdi, rsi, rdx, rcx, r8, r9}, firstVectors(8)};
  convention.results = {{rax, rdx}, firstVectors(2)};
  convention.calleeSaved = {rbx, rbp, r12, r13, r14, r15};
  for (Reg reg : convention.calleeSaved) convention.preserved |= UnitSet::whole(reg);
  UnitSet all =
      UnitSet::whole(rax, registersPerBank) | UnitSet::whole(Reg::vector(0), registersPerBank) | UnitSet::flags();
  convention.clobbered = all - convention.preserved - registers.reserved;
  convention.vectorArgumentCount = rax;
  convention.tailCallScratch = r11;
  convention.redZoneBytes = 128;
}

bool X86Target::acceptsShape(Opcode opcode, Shape shape) const {
  switch (opcode) {
    case op::FCmp: return shape.bytes <= 8;
    case op::FAdd:
    case op::FSub:
    case op::FMul:
    case op::FDiv:
    case op::FSqrt:
    case op::FFloor:
    case op::FCeil:
    case op::FRoundToZero:
    case FMin:
    case FMax:
    case FCmpMask: return shape.elementBytes() == 4 || shape.elementBytes() == 8;
    case VMul: return shape.lane == 2 || (shape.lane == 4 && hasAvx2);
    case PackSigned: return shape.lane == 2 || shape.lane == 4;
    case PackUnsigned: return shape.lane == 2 || (shape.lane == 4 && hasAvx2);
    case VZeroExtend:
    case VSignExtend: return shape.bytes == 32 && shape.lane != 0 && shape.lane < 8;
    case VShl:
    case VShr:
    case VSar: return shape.lane >= 2;
    case VShlBy:
    case VShrBy:
    case VSarBy: return shape.lane >= 4;
    case Broadcast: return shape.lane != 0;
    case JoinHalves:
    case PermuteDwords:
    case PermuteQwords:
    case PermuteHalves: return shape.bytes == 32;
    default: return true;
  }
}

bool X86Target::acceptsImmediate(Opcode opcode, Shape shape, int64_t value) const {
  switch (opcode) {
    case op::Imm:
    case op::Perm: return true;
    case op::FImm: return value == 0 || value == -1;
    case op::Shl:
    case op::Shr:
    case op::Sar:
    case Rotate:
    case VShl:
    case VShr:
    case VSar: return value > 0 && value < 8 * int64_t{shape.elementBytes()};
    case op::Store: return shape.bytes <= 8 && fitsInt32(value);
    default: return fitsInt32(value);
  }
}

bool X86Target::acceptsAddress(Opcode opcode, unsigned /*bytes*/, const Address& address) const {
  if (address.extend != Address::Extend::None || address.update != Address::Update::None) return false;
  if (address.index && (address.index == rsp || address.scale > 8 || !std::has_single_bit(address.scale))) return false;
  bool hasRegister = address.base || address.index;
  switch (address.anchor.kind) {
    case Anchor::Kind::None: return fitsInt32(address.offset) && (address.base || (address.index && opcode == op::Lea));
    case Anchor::Kind::Slot: return !address.base && address.offset < maxSlotOffset && address.offset > -maxSlotOffset;
    case Anchor::Kind::GotEntry: return !hasRegister && address.offset == 0 && opcode == op::Load;
    default: return !hasRegister && address.offset < maxSymbolOffset && address.offset > -maxSymbolOffset;
  }
}

Instruction* X86Target::threeAddressForm(MachineFunction& function, const Instruction& tied) const {
  if (tied.is(op::Mul) && tied[2].isImmediate()) {
    Instruction* untied = function.clone(tied);
    untied->setInfo(opcodes[MulImm]);
    return untied;
  }
  std::optional<Address> address = asAddress(tied);
  if (!address || !acceptsAddress(op::Lea, tied.shape.bytes, *address)) return nullptr;
  Instruction* lea = function.newInstruction(op::Lea, tied.shape);
  lea->location = tied.location;
  lea->operands = {tied[0], Operand()};
  lea->setAddress(1, *address);
  return lea;
}

}  // namespace backend::x86_64
