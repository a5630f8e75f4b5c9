// The registers, the calling convention and the operand forms of AArch64.
#include "backend/aarch64/target.h"

#include <algorithm>

#include "backend/aarch64/aggregate_abi.h"
#include "backend/aarch64/immediates.h"
#include "backend/aarch64/opcodes.h"

namespace backend::aarch64 {
namespace {

constexpr uint32_t instructionBytes = 4;

/// The registers of one bank in these inclusive ranges of numbers.
std::vector<Reg> registersIn(Bank bank, std::initializer_list<std::pair<unsigned, unsigned>> ranges) {
  std::vector<Reg> registers;
  for (auto [first, last] : ranges) {
    for (unsigned number = first; number <= last; ++number) {
      registers.push_back(bank == Bank::General ? x(number) : Reg::vector(number));
    }
  }
  return registers;
}

bool isWithin(int64_t value, int64_t low, int64_t high) {
  return value >= low && value <= high;
}

bool isScaledOffset(int64_t offset, int64_t unit, int64_t lowest, int64_t highest) {
  return offset % unit == 0 && isWithin(offset / unit, lowest, highest);
}

bool acceptsAnchor(Opcode opcode, const Address& address) {
  if (address.index || address.update != Address::Update::None) return false;
  bool isSingleAccess = opcode >= op::Load && opcode <= op::Store;
  switch (address.anchor.kind) {
    case Anchor::Kind::Slot:
      return !address.base && (isSingleAccess || opcode == op::Lea) &&
             isWithin(address.offset, -Target::maxSlotOffset, Target::maxSlotOffset);
    case Anchor::Kind::Symbol:
      // With a base, that holds the symbol's page, and selection has checked the alignment.
      if (!isWithin(address.offset, -Target::maxSymbolOffset, Target::maxSymbolOffset)) return false;
      return address.base ? isSingleAccess : opcode == op::Lea || opcode == Page;
    default: return !address.base && address.offset == 0 && opcode == op::Load;
  }
}

}  // namespace

ArmTarget::ArmTarget() {
  name = "aarch64";
  march = "armv8-a";
  addOpcodes(opcodes);
  describeRegisters();
  describeConvention();
  describeVectors();
  aggregateAbi = &aarch64::aggregateAbi();
  prologueScratch = UnitSet::flags();
  jumpTableScratch = {x(17)};
  atomicScratch = {scratch, x(17)};
  probeScratch = scratch;
  // The C library's guard has 64 KiB. A call touches nothing, so a caller and a leaf may each leave this much
  // untouched.
  probeInterval = 32768;
  isInOrder = true;
  facts.integerRegisters = registers.allocatable.general.size();
  facts.hasNarrowIndex = true;
  facts.hasPostIncrement = true;
}

void ArmTarget::describeRegisters() {
  constexpr unsigned firstVectorDwarfNumber = 64;
  for (unsigned number = 0; number < Reg::perBank; ++number) {
    registers.names[x(number).id()] = x(number) == sp ? "sp" : 'x' + std::to_string(number);
    registers.dwarfNumbers[x(number).id()] = number;
    registers.names[Reg::vector(number).id()] = 'v' + std::to_string(number);
    registers.dwarfNumbers[Reg::vector(number).id()] = firstVectorDwarfNumber + number;
  }
  registers.allocatable = {registersIn(Bank::General, {{8, 15}, {17, 18}, {0, 7}, {19, 29}}),
                           registersIn(Bank::Vector, {{0, 7}, {16, 31}, {8, 15}})};
  registers.stackPointer = sp;
  registers.framePointer = x(29);
  registers.reserved = UnitSet::whole(sp) | UnitSet::whole(scratch) | UnitSet::whole(linkRegister);
}

void ArmTarget::describeConvention() {
  convention.arguments = {registersIn(Bank::General, {{0, 7}}), registersIn(Bank::Vector, {{0, 7}})};
  convention.results = {registersIn(Bank::General, {{0, 3}}), registersIn(Bank::Vector, {{0, 3}})};
  convention.calleeSaved = registersIn(Bank::General, {{19, 29}});
  std::ranges::copy(registersIn(Bank::Vector, {{8, 15}}), std::back_inserter(convention.calleeSaved));
  for (Reg reg : convention.calleeSaved) convention.preserved |= UnitSet::of(reg, UnitSet::lowerBytes);
  UnitSet all = UnitSet::whole(x(0), Reg::perBank) | UnitSet::whole(Reg::vector(0), Reg::perBank) | UnitSet::flags();
  convention.clobbered = all - convention.preserved - UnitSet::whole(sp);
  convention.resultAddress = x(8);
  convention.linkRegister = linkRegister;
  convention.tailCallScratch = x(17);
}

bool ArmTarget::acceptsShape(Opcode opcode, Shape shape) const {
  auto isAmong = [&](Opcode first, Opcode last) { return opcode >= first && opcode <= last; };
  if (opcode == op::FCmp || opcode == FSelect) return shape.bytes <= 8;
  if (isAmong(op::FAdd, op::FRoundToZero) || isAmong(FNeg, FAbs)) {
    return shape.elementBytes() == 4 || shape.elementBytes() == 8;
  }
  if (opcode < VAdd || isAmong(VAnd, VNot) || isAmong(VBsl, VBit) || opcode == Ext) return true;

  // The other vector instructions name their lanes.
  if (shape.lane == 0) return false;
  if (opcode == VFMulByLane || isAmong(VFEqual, VFloatToUnsigned)) return shape.lane >= 4;
  if (isAmong(VMulByLane, VMlsByLane) || opcode == VSqdmulh) return shape.lane == 2 || shape.lane == 4;
  if (isAmong(VFloatExtend, VFloatTruncate)) return shape.lane == 4;
  if (opcode == Addp) return shape.lane == 8;
  bool lacksWideLanes = isAmong(VMul, VUxtl2) || isAmong(VMinSigned, VMaxUnsigned) || isAmong(Addv, Umaxv);
  return !lacksWideLanes || shape.lane <= 4;
}

bool ArmTarget::acceptsImmediate(Opcode opcode, Shape shape, int64_t value) const {
  int64_t bits = 8 * int64_t{shape.elementBytes()};
  switch (opcode) {
    case op::Imm:
    case op::Perm: return true;
    case op::FImm:
      if (value == 0 || value == -1) return true;
      if (shape.lane != 0 && asVectorImmediate(value, shape.lane)) return true;
      return shape.elementBytes() >= 4 && isFloatImmediate(value, shape.elementBytes());
    case op::Add:
    case op::Sub:
    case op::Cmp:
    case AddS:
    case SubS:
    case op::GrowStack:
    case Probe: return isArithmeticImmediate(value);
    case op::And:
    case op::Or:
    case op::Xor:
    case op::Test:
    case AndS: return isLogicalImmediate(value, shape.bytes);
    case op::Store:
    case op::StorePair: return value == 0 && shape.bytes <= 8;
    case op::Select:
    case op::FCmp:
    case Csinc:
    case Csneg:
    case Csinv: return value == 0;
    case Movk: return isWithin(value, 0, UINT16_MAX);
    case Ccmp: return isWithin(value, 0, 31);
    case AddSxtw:
    case AddUxtw:
    case SubSxtw:
    case SubUxtw: return isWithin(value, 0, 4);
    case VShr:
    case VSar:
    case VUsra:
    case VSsra: return isWithin(value, 1, bits);
    case Umov:
    case Ins:
    case InsLane: return isWithin(value, 0, shape.lanes() - 1);
    case Ext: return isWithin(value, 0, shape.bytes - 1);
    case op::Mul: return false;
    default: return isWithin(value, 0, bits - 1);  // A shift count or a bit number.
  }
}

bool ArmTarget::acceptsAddress(Opcode opcode, unsigned bytes, const Address& address) const {
  if (address.anchor) return acceptsAnchor(opcode, address);
  if (!address.base || opcode == Page) return false;
  bool updates = address.update != Address::Update::None;
  switch (opcode) {
    case op::Lea: return !address.index && !updates && isArithmeticImmediate(address.offset);
    case op::LoadPair:
    case op::StorePair: return !address.index && bytes >= 8 && isScaledOffset(address.offset, bytes / 2, -64, 63);
    case DupLane:
    case LoadTuple:
    case StoreTuple:
      return !address.index &&
             (updates ? address.update == Address::Update::After && address.offset == bytes : address.offset == 0);
    default: break;
  }
  if (address.index) {
    return !updates && address.offset == 0 && address.index != sp && (address.scale == 1 || address.scale == bytes);
  }
  return isWithin(address.offset, -256, 255) || (!updates && isScaledOffset(address.offset, bytes, 0, 4095));
}

bool ArmTarget::isCheap(const Instruction& instruction) const {
  if (instruction.is(op::Imm)) return recipeFor(instruction[1].value, instruction.shape.bytes).patches.empty();
  if (instruction.is(op::Lea)) return instruction.anchor().kind != Anchor::Kind::Symbol;
  return Target::isCheap(instruction);
}

uint32_t ArmTarget::branchReach(const Instruction& branch) const {
  return branch.is(op::BranchBit) ? 1U << 15 : 1U << 20;
}

uint32_t ArmTarget::encodedBytes(const Instruction& instruction) const {
  auto lines = static_cast<uint32_t>(std::ranges::count(assemblyFor(instruction), '\n')) + 1;
  return instructionBytes * (instruction.isTwoWayBranch() ? lines + 1 : lines);
}

}  // namespace backend::aarch64
