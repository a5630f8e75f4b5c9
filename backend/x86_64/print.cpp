// Writes x86-64 operands and suffixes in AT&T syntax. opcodes.cpp lists the fields.
#include <bit>

#include "backend/emit/assembly_writer.h"
#include "backend/mir/module.h"
#include "backend/x86_64/opcodes.h"
#include "backend/x86_64/target.h"
#include "midend/ir/symbol.h"

namespace backend::x86_64 {
namespace {

constexpr std::array<std::string_view, static_cast<size_t>(Condition::None)> conditionNames = {
    "e", "ne", "l", "ge", "g", "le", "b", "ae", "a", "be", "s", "ns"};

/// By locality. Not every processor has a prefetch for writing.
constexpr std::array<std::string_view, 4> prefetches = {"prefetchnta ({0})", "prefetcht2 ({0})", "prefetcht1 ({0})",
                                                        "prefetcht0 ({0})"};

/// 0 for a byte, up to 3 for eight bytes.
unsigned sizeIndex(unsigned bytes) {
  return std::countr_zero(bytes | 8);
}

void writeRegister(AssemblyWriter& out, Reg reg, unsigned bytes) {
  out << '%' << registerName(reg, bytes);
}

void writeAddress(AssemblyWriter& out, const Address& address) {
  if (address.anchor) {
    out.anchor(address.anchor).addend(address.offset);
    out << (address.anchor.kind == Anchor::Kind::GotEntry ? "@GOTPCREL(%rip)" : "(%rip)");
    return;
  }
  if (address.offset != 0) out << address.offset;
  out << '(';
  if (address.base) writeRegister(out, address.base, 8);
  if (address.index) {
    writeRegister(out << ',', address.index, 8);
    if (address.scale != 1) out << ',' << address.scale;
  }
  out << ')';
}

void writeOperand(AssemblyWriter& out, const Instruction& instruction, unsigned index, unsigned bytes) {
  const Operand& operand = instruction[index];
  switch (operand.kind) {
    case Operand::Kind::Register: writeRegister(out, operand.reg, bytes); break;
    case Operand::Kind::Immediate: out << '$' << operand.value; break;
    case Operand::Kind::Memory: writeAddress(out, instruction.address()); break;
    case Operand::Kind::Block: out.label(operand.block); break;
    case Operand::Kind::Symbol: out.anchor(Anchor::symbol(operand.value)); break;
  }
}

/// Without `@PLT`, the assembler would bind a jump to the definition in this file.
void writeCallee(AssemblyWriter& out, const Instruction& call) {
  writeOperand(out << (call[0].isReg() ? "*" : ""), call, 0, 8);
  if (call[0].isReg()) return;
  const ir::Symbol& callee = out.function().module.symbol(call[0].value);
  if (callee.options->isPic && callee.isInterposable()) out << "@PLT";
}

bool isInVectorBank(const Operand& operand) {
  return operand.isReg() && operand.reg.bank() == Bank::Vector;
}

std::string_view moveTemplate(const Instruction& move) {
  if (!isInVectorBank(move[0]) && !isInVectorBank(move[1])) return "mov{s} {1}, {0}";
  if (move.is(op::Copy)) return "{v}movaps {1}, {0}";
  return move.shape.bytes <= 8 ? "{v}mov{f} {1}, {0}" : "{v}movups {1}, {0}";
}

/// With a mask this small, a test of one byte sets the same flags, and is shorter.
bool testsLowByte(const Instruction& test) {
  return test[1].isImmediate() && test[1].value >= 0 && test[1].value <= INT8_MAX;
}

std::string_view constantTemplate(const Instruction& imm) {
  int64_t value = imm[1].value;
  if (imm.shape.bytes == 8 && value >= 0 && value <= UINT32_MAX) return "movl {1}, {0:4}";
  return fitsInt32(value) ? imm.info().assembly : "movabsq {1}, {0}";
}

}  // namespace

std::string registerName(Reg reg, unsigned bytes) {
  constexpr std::array<std::string_view, 8> words = {"ax", "cx", "dx", "bx", "sp", "bp", "si", "di"};
  constexpr std::array<std::string_view, 8> lowBytes = {"al", "cl", "dl", "bl", "spl", "bpl", "sil", "dil"};
  constexpr std::array<const char*, 4> prefixes = {"", "", "e", "r"};
  constexpr std::array<const char*, 4> suffixes = {"b", "w", "d", ""};
  if (reg.bank() == Bank::Vector) return (bytes > 16 ? "ymm" : "xmm") + std::to_string(reg.number());
  if (reg.number() >= words.size()) return 'r' + std::to_string(reg.number()) + suffixes[sizeIndex(bytes)];
  return std::string(prefixes[sizeIndex(bytes)]).append((bytes == 1 ? lowBytes : words)[reg.number()]);
}

std::string_view X86Target::assemblyFor(const Instruction& instruction) const {
  switch (instruction.opcode()) {
    case op::Copy:
    case op::Load:
    case op::Store: return moveTemplate(instruction);
    case op::Imm: return constantTemplate(instruction);
    case op::FImm: return instruction[1].value == 0 ? "{v}xorps {0}, {0?}{0}" : "{v}pcmpeqd {0}, {0?}{0}";
    case op::Shl: return instruction[2].value == 1 ? "add{s} {0}, {0}" : instruction.info().assembly;
    case op::LeadingZeros:
      if (hasAvx2) return instruction.info().assembly;
      return instruction.shape.bytes == 8 ? "bsrq {1}, {0}\nxorq $63, {0}" : "bsrl {1}, {0}\nxorl $31, {0}";
    case op::Prefetch: return prefetches[instruction[1].value % prefetches.size()];
    case BranchFloatEqual: return instruction.condition == Condition::Eq ? "jp 1f\nje {0}\n1:" : "jne {0}\njp {0}";
    case SpreadSign: return instruction.shape.bytes == 8 ? "cqto" : "cltd";
    case op::Test: return testsLowByte(instruction) ? "testb {1}, {0:1}" : instruction.info().assembly;
    case op::Cmp:
      if (instruction[0].isReg() && instruction[1].isImmediate() && instruction[1].value == 0) {
        return "test{s} {0}, {0}";
      }
      [[fallthrough]];
    default: return instruction.info().assembly;
  }
}

void X86Target::writeField(AssemblyWriter& out, const Instruction& instruction, std::string_view field) const {
  constexpr std::array<std::string_view, 4> unpackSuffixes = {"bw", "wd", "dq", "qdq"};
  Shape shape = instruction.shape;
  if (field == "table") {
    out.jumpTableLabel(instruction.block());
    return;
  }
  if (field == "callee") {
    writeCallee(out, instruction);
    return;
  }
  if (field == "logic") {
    out << instruction.info().name.substr(std::string_view("atomic-").size());
    return;
  }
  switch (field[0]) {
    case 's': out << "bwlq"[sizeIndex(shape.bytes)]; return;
    case 'a': writeRegister(out, rax, shape.bytes); return;
    case 'x': out << (shape.bytes == 16 ? 't' : "sl"[shape.bytes / 8 % 2]); return;
    case 'l': out << "bwdq"[sizeIndex(shape.elementBytes())]; return;
    case 'u': out << unpackSuffixes[sizeIndex(shape.lane)]; return;
    case 'n': out << (shape.lane == 2 ? "wb" : "dw"); return;
    case 'f': out << (shape.lane == 0 ? 's' : 'p') << (shape.elementBytes() == 4 ? 's' : 'd'); return;
    case 'p': out << (shape.elementBytes() == 4 ? "ps" : "pd"); return;
    case 'v': out << (hasAvx2 ? "v" : ""); return;
    case 'c': out << conditionNames[static_cast<size_t>(instruction.condition)]; return;
    default: break;
  }
  bool isOptional = field.ends_with('?') || field.ends_with('!');
  if ((isOptional && !hasAvx2) || (field.ends_with('!') && shape.lane != 0)) return;
  unsigned index = field[0] - '0';
  unsigned bytes = field.size() == 3 ? field[2] - '0' : instruction.info().specs[index].bytesFor(shape);
  writeOperand(out, instruction, index, field.ends_with('=') ? shape.bytes : bytes);
  if (isOptional) out << ", ";
}

}  // namespace backend::x86_64
