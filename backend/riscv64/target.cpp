// The registers, the calling convention and the operand forms of RISC-V.
#include "backend/riscv64/target.h"

#include <algorithm>

#include "backend/riscv64/aggregate_abi.h"
#include "backend/riscv64/opcodes.h"

namespace backend::riscv64 {
namespace {

/// The assembler makes at most two instructions of a line, or more of a constant.
constexpr uint32_t lineBytes = 8;
constexpr uint32_t constantBytes = 32;

constexpr std::array<std::string_view, Reg::physicalCount> registerNames = {
    "zero", "ra",  "sp",  "gp",  "tp",  "t0",  "t1",   "t2",   "s0",  "s1",  "a0",   "a1",  "a2",
    "a3",   "a4",  "a5",  "a6",  "a7",  "s2",  "s3",   "s4",   "s5",  "s6",  "s7",   "s8",  "s9",
    "s10",  "s11", "t3",  "t4",  "t5",  "t6",  "ft0",  "ft1",  "ft2", "ft3", "ft4",  "ft5", "ft6",
    "ft7",  "fs0", "fs1", "fa0", "fa1", "fa2", "fa3",  "fa4",  "fa5", "fa6", "fa7",  "fs2", "fs3",
    "fs4",  "fs5", "fs6", "fs7", "fs8", "fs9", "fs10", "fs11", "ft8", "ft9", "ft10", "ft11"};

/// The registers of one bank in these inclusive ranges of numbers, each of which may rise or fall.
std::vector<Reg> registersIn(Bank bank, std::initializer_list<std::pair<int, int>> ranges) {
  std::vector<Reg> registers;
  for (auto [first, last] : ranges) {
    int step = first <= last ? 1 : -1;
    for (int number = first; number != last + step; number += step) {
      registers.push_back(bank == Bank::General ? x(number) : Reg::vector(number));
    }
  }
  return registers;
}

}  // namespace

std::string_view registerName(Reg reg) {
  return registerNames[reg.id()];
}

RiscvTarget::RiscvTarget() {
  name = "riscv64";
  march = "rv64gc";
  addOpcodes(opcodes);
  describeRegisters();
  describeConvention();
  aggregateAbi = &riscv64::aggregateAbi();
  jumpTableScratch = {t5, t6};
  atomicScratch = {x(28), x(29), t5, t6};
  probeScratch = t6;
  // The C library's guard has 4 KiB. A call touches nothing, so a caller and a leaf may each leave this much untouched.
  probeInterval = 2048;
  // The assembler turns a branch that is too short into one round a jump.
  jumpReach = 1 << 20;
  facts.integerRegisters = registers.allocatable.general.size();
  facts.keepsWordsSignExtended = true;
  facts.hasSelect = false;
  facts.hasIndex = false;
}

/// Compressed instructions name only the registers from 8 to 15, so those come first.
void RiscvTarget::describeRegisters() {
  for (unsigned id = 0; id < Reg::physicalCount; ++id) {
    registers.names[id] = registerNames[id];
    registers.dwarfNumbers[id] = id;
  }
  registers.allocatable = {registersIn(Bank::General, {{15, 10}, {16, 17}, {5, 7}, {28, 29}, {8, 9}, {18, 27}}),
                           registersIn(Bank::Vector, {{15, 10}, {16, 17}, {0, 7}, {28, 31}, {8, 9}, {18, 27}})};
  registers.stackPointer = sp;
  registers.framePointer = s0;
  registers.framePointerBias = 16;
  registers.reserved = UnitSet::whole(x(0), 5) | UnitSet::whole(t5, 2);
}

void RiscvTarget::describeConvention() {
  convention.arguments = {registersIn(Bank::General, {{10, 17}}), registersIn(Bank::Vector, {{10, 17}})};
  convention.results = {registersIn(Bank::General, {{10, 11}}), registersIn(Bank::Vector, {{10, 11}})};
  for (Bank bank : {Bank::General, Bank::Vector}) {
    std::ranges::copy(registersIn(bank, {{8, 9}, {18, 27}}), std::back_inserter(convention.calleeSaved));
  }
  for (Reg reg : convention.calleeSaved) convention.preserved |= UnitSet::whole(reg);
  UnitSet all =
      UnitSet::whole(x(5), Reg::perBank - 5) | UnitSet::whole(Reg::vector(0), Reg::perBank) | UnitSet::whole(ra);
  convention.clobbered = all - convention.preserved;
  convention.linkRegister = ra;
  convention.tailCallScratch = x(6);
  convention.floatsOverflowToGeneral = true;
  convention.extendsWordsOnStack = true;
  convention.hasOneVariadicArea = true;
}

bool RiscvTarget::acceptsShape(Opcode opcode, Shape shape) const {
  if (shape.lane != 0 || shape.bytes > 8 || opcode == op::FarJump) return false;
  if (opcode >= AddWord && opcode <= WordToFloat) return shape.bytes == 4;
  bool isWhole = (opcode >= op::Zext8 && opcode <= op::Sar) || (opcode >= Div && opcode <= LoadU32) ||
                 opcode == op::Imm || opcode == op::Lea || opcode == op::Bitcast || opcode == op::BranchZero ||
                 opcode == op::BranchCompare;
  return !isWhole || shape.bytes == 8;
}

bool RiscvTarget::acceptsImmediate(Opcode opcode, Shape shape, int64_t value) const {
  switch (opcode) {
    case op::Imm:
    case op::Cmp: return true;  // Selection asks about a comparison before it knows what will test it.
    case op::Add:
    case op::And:
    case op::Or:
    case op::Xor:
    case AddWord:
    case Less:
    case Below: return isShort(value);
    case op::Sub:
    case SubWord:
    case op::GrowStack:
    case Probe: return value != INT64_MIN && isShort(-value);
    case op::Shl:
    case op::Shr:
    case op::Sar:
    case ShlWord:
    case ShrWord:
    case SarWord: return value >= 0 && value < 8 * int64_t{shape.bytes};
    case op::Mul: return false;
    default: return value == 0;
  }
}

bool RiscvTarget::acceptsAddress(Opcode opcode, unsigned /*bytes*/, const Address& address) const {
  if (address.index || address.update != Address::Update::None) return false;
  if (!address.anchor) return address.base && isShort(address.offset);
  if (address.base) return false;
  switch (address.anchor.kind) {
    case Anchor::Kind::Slot: return address.offset < maxSlotOffset && address.offset > -maxSlotOffset;
    case Anchor::Kind::Symbol: return address.offset < maxSymbolOffset && address.offset > -maxSymbolOffset;
    default: return address.offset == 0 && opcode == op::Load;
  }
}

bool RiscvTarget::isCheap(const Instruction& instruction) const {
  if (instruction.is(op::Imm)) {
    int64_t value = instruction[1].value;
    return isShort(value) || (fitsInt32(value) && shortPartOf(value) == 0);
  }
  if (instruction.is(op::Lea)) return instruction.anchor().kind != Anchor::Kind::Symbol;
  return (instruction.is(AddWord) && instruction[2].isImmediate()) || Target::isCheap(instruction);
}

/// Any branch may be followed by a far jump.
uint32_t RiscvTarget::encodedBytes(const Instruction& instruction) const {
  if (instruction.is(op::Imm) && !fitsInt32(instruction[1].value)) return constantBytes;
  auto lines = static_cast<uint32_t>(std::ranges::count(assemblyFor(instruction), '\n')) + 1;
  return lineBytes * (instruction.isTwoWayBranch() ? lines + 1 : lines);
}

}  // namespace backend::riscv64
