// Writes AArch64 operands. opcodes.cpp lists the fields.
#include <fmt/core.h>

#include <bit>

#include "backend/aarch64/immediates.h"
#include "backend/aarch64/opcodes.h"
#include "backend/aarch64/target.h"
#include "backend/emit/assembly_writer.h"

namespace backend::aarch64 {
namespace {

constexpr std::array<std::string_view, static_cast<size_t>(Condition::None)> conditionNames = {
    "eq", "ne", "lt", "ge", "gt", "le", "lo", "hs", "hi", "ls", "mi", "pl"};
constexpr unsigned vectorBytes = 16;
/// By locality: for reading, and then for writing.
constexpr std::array<std::string_view, 8> prefetches = {
    "prfm pldl1strm, [{0}]", "prfm pldl3keep, [{0}]", "prfm pldl2keep, [{0}]", "prfm pldl1keep, [{0}]",
    "prfm pstl1strm, [{0}]", "prfm pstl3keep, [{0}]", "prfm pstl2keep, [{0}]", "prfm pstl1keep, [{0}]"};
/// From op::AtomicAdd on.
constexpr std::array<std::string_view, 5> atomicUpdates = {"add", "sub", "and", "orr", "eor"};

char sizeLetter(unsigned bytes) {
  return "bhsdq"[std::countr_zero(bytes | vectorBytes)];
}

void writeScalar(AssemblyWriter& out, Reg reg, unsigned bytes) {
  if (reg == sp) {
    out << (bytes == 8 ? "sp" : "wsp");
  } else if (reg.bank() == Bank::Vector) {
    out << sizeLetter(bytes) << reg.number();
  } else {
    out << (bytes == 8 ? 'x' : 'w') << reg.number();
  }
}

void writeVector(AssemblyWriter& out, Reg reg, unsigned bytes, unsigned laneBytes) {
  out << 'v' << reg.number() << '.' << bytes / laneBytes << sizeLetter(laneBytes);
}

void writeTuple(AssemblyWriter& out, const Operand& tuple, unsigned laneBytes) {
  for (int part = 0; part < tuple.count; ++part) {
    writeVector(out << (part == 0 ? "{" : ", "), tuple.reg.plus(part), tuple.bytes, laneBytes);
  }
  out << '}';
}

void writeAddress(AssemblyWriter& out, const Address& address) {
  writeScalar(out << '[', address.base, 8);
  if (address.anchor) {
    (out << ", :lo12:").anchor(address.anchor).addend(address.offset);
  } else if (address.index) {
    bool isExtended = address.extend != Address::Extend::None;
    writeScalar(out << ", ", address.index, isExtended ? 4 : 8);
    if (isExtended) out << (address.extend == Address::Extend::Signed ? ", sxtw" : ", uxtw");
    if (address.scale != 1) out << (isExtended ? " #" : ", lsl #") << std::countr_zero(address.scale);
  } else if (address.update == Address::Update::After) {
    out << "], #" << address.offset;
    return;
  } else if (address.offset != 0 || address.update == Address::Update::Before) {
    out << ", #" << address.offset;
  }
  out << (address.update == Address::Update::Before ? "]!" : "]");
}

void writeImmediate(AssemblyWriter& out, const Instruction& instruction, int64_t value, char style) {
  unsigned bytes = instruction.shape.elementBytes();
  if (style == 'z') {
    out << (bytes == 8 ? "xzr" : "wzr");
  } else if (style == '#') {
    out << value;
  } else if (style == 'f') {
    out << fmt::format("#{:#}",
                       bytes == 4 ? std::bit_cast<float>(static_cast<int32_t>(value)) : std::bit_cast<double>(value));
  } else if (style == 'v') {
    VectorImmediate immediate = asVectorImmediate(value, bytes).value_or(VectorImmediate{});
    out << '#' << unsigned{immediate.byte};
    if (immediate.shift != 0) out << ", lsl #" << immediate.shift;
  } else {
    out << '#' << value;
  }
}

void writeRegister(AssemblyWriter& out, const Instruction& instruction, unsigned index, std::string_view style) {
  const Operand& operand = instruction[index];
  Shape shape = instruction.shape;
  unsigned bytes = instruction.info().specs[index].bytesFor(shape);
  switch (style.empty() ? ' ' : style[0]) {
    case ':': writeScalar(out, operand.reg, style[1] - '0'); return;
    case '=': writeScalar(out, operand.reg, shape.bytes); return;
    case 'b': writeVector(out, operand.reg, shape.bytes <= 8 && !instruction.is(op::Copy) ? 8 : vectorBytes, 1); return;
    case 'h': writeVector(out, operand.reg, bytes / 2, shape.lane); return;
    case 'w': writeVector(out, operand.reg, bytes, 2 * shape.elementBytes()); return;
    case 'e': out << 'v' << operand.reg.number() << '.' << sizeLetter(shape.lane); return;
    case 't': writeTuple(out, operand, instruction.is(Tbl) ? 1 : shape.elementBytes()); return;
    default: break;
  }
  bool isWholeVector =
      operand.reg.bank() == Bank::Vector && shape.lane != 0 && bytes == shape.bytes && !instruction.hasAddress();
  if (isWholeVector) {
    writeVector(out, operand.reg, bytes, shape.lane);
  } else {
    writeScalar(out, operand.reg, bytes);
  }
}

std::string_view vectorConstantTemplate(const Instruction& imm) {
  int64_t value = imm[1].value;
  if (value == 0) return "movi {0b}, #0";
  if (value == -1) return "movi {0b}, #255";
  std::optional<VectorImmediate> immediate =
      imm.shape.lane == 0 ? std::nullopt : asVectorImmediate(value, imm.shape.lane);
  if (!immediate) return imm.info().assembly;
  return immediate->isInverted ? "mvni {0}, {1v}" : "movi {0}, {1v}";
}

std::string_view loadTemplate(const Instruction& load) {
  switch (load.anchor().kind) {
    case Anchor::Kind::Constant: return "adrp x16, {1a}\nldr {0}, [x16, :lo12:{1a}]";
    case Anchor::Kind::GotEntry: return "adrp x16, :got:{1a}\nldr {0}, [x16, :got_lo12:{1a}]";
    default: return load.info().assembly;
  }
}

/// A field that stands for no operand.
void writeNamedField(AssemblyWriter& out, const Instruction& instruction, std::string_view field) {
  unsigned bytes = instruction.shape.bytes;
  switch (field[0]) {
    case 'c': out << conditionNames[static_cast<size_t>(instruction.condition)]; break;
    case 'n': out << unsigned{instruction.shape.count}; break;
    case 't': out.jumpTableLabel(instruction.block()); break;
    case 'u': out << atomicUpdates[instruction.opcode() - op::AtomicAdd]; break;
    case '=': writeScalar(out, x(17), bytes); break;
    default:
      if (bytes < 4) out << sizeLetter(bytes);
  }
}

/// The assembler would make this exchange itself, but it reads better.
bool hasNegativeImmediate(const Instruction& instruction) {
  const Operand& last = instruction[instruction.info().specCount - 1];
  return last.isImmediate() && last.value < 0;
}

}  // namespace

std::string_view ArmTarget::assemblyFor(const Instruction& instruction) const {
  std::string_view usual = instruction.info().assembly;
  bool isEq = instruction.condition == Condition::Eq;
  switch (instruction.opcode()) {
    case op::Copy:
      if (instruction[0].reg.bank() == Bank::General) return "mov {0}, {1}";
      return instruction.shape.bytes <= 8 ? "fmov {0}, {1}" : "mov {0b}, {1b}";
    case op::FImm: return vectorConstantTemplate(instruction);
    case op::Lea: return instruction.anchor() ? "adrp {0}, {1a}\nadd {0}, {0}, :lo12:{1a}" : "add {0}, {1+}";
    case op::Load: return loadTemplate(instruction);
    case op::Store:
      if (instruction.shape.bytes == 1) return "strb {1z}, {0}";
      return instruction.shape.bytes == 2 ? "strh {1z}, {0}" : usual;
    case op::Add: return hasNegativeImmediate(instruction) ? "sub {0}, {1}, {2-}" : usual;
    case AddS: return hasNegativeImmediate(instruction) ? "subs {0}, {1}, {2-}" : usual;
    case op::Cmp: return hasNegativeImmediate(instruction) ? "cmn {0}, {1-}" : usual;
    case op::Prefetch: return prefetches[instruction[1].value];
    case op::Call: return instruction[0].isReg() ? "blr {0}" : usual;
    case op::TailCall: return instruction[0].isReg() ? "br {0}" : usual;
    case op::BranchZero: return isEq ? usual : "cbnz {0}, {1}";
    case op::BranchBit: return isEq ? usual : "tbnz {0}, {1}, {2}";
    case DupLane: return instruction.hasAddress() ? "ld1r {0t}, {1}" : usual;
    case Umov: return instruction[0].reg.bank() == Bank::General ? "umov {0}, {1e}[{2#}]" : usual;
    default: return usual;
  }
}

void ArmTarget::writeField(AssemblyWriter& out, const Instruction& instruction, std::string_view field) const {
  if (field[0] < '0' || field[0] > '9') {
    writeNamedField(out, instruction, field);
    return;
  }
  unsigned index = field[0] - '0';
  char style = field.size() > 1 ? field[1] : ' ';
  const Operand& operand = instruction[index];
  switch (operand.kind) {
    case Operand::Kind::Register: writeRegister(out, instruction, index, field.substr(1)); break;
    case Operand::Kind::Immediate:
      writeImmediate(out, instruction, style == '-' ? -operand.value : operand.value, style);
      break;
    case Operand::Kind::Block: out.label(operand.block); break;
    case Operand::Kind::Symbol: out.anchor(Anchor::symbol(operand.value)); break;
    case Operand::Kind::Memory:
      if (Address address = instruction.address(); style == 'a') {
        out.anchor(address.anchor).addend(address.offset);
      } else if (style == '+') {
        writeScalar(out, address.base, instruction.shape.bytes);
        out << ", #" << address.offset;
      } else {
        writeAddress(out, address);
      }
  }
}

}  // namespace backend::aarch64
