// Writes RISC-V operands. opcodes.cpp lists the fields.
#include <bit>

#include "backend/emit/assembly_writer.h"
#include "backend/riscv64/opcodes.h"
#include "backend/riscv64/target.h"

namespace backend::riscv64 {
namespace {

constexpr std::array<std::string_view, static_cast<size_t>(Condition::None)> branchNames = {
    "beq", "bne", "blt", "bge", "bgt", "ble", "bltu", "bgeu", "bgtu", "bleu", "blt", "bge"};

/// There are atomic instructions only for words, so a narrower update changes its part of the word around it.
/// `change` leaves in t6 the bits to be flipped, given the old value in {0}.
std::string updateWithinWord(std::string_view change) {
  return std::string(
             "andi t3, {1}, -4\n"
             "slli t4, {1}, 3\n"
             "1: lr.w.aqrl t5, (t3)\n"
             "srlw {0}, t5, t4\n")
      .append(change)
      .append(
          "slli t6, t6, {unused}\n"
          "srli t6, t6, {unused}\n"
          "sllw t6, t6, t4\n"
          "xor t6, t6, t5\n"
          "sc.w.rl t6, t6, (t3)\n"
          "bnez t6, 1b\n"
          "2:");
}

std::string_view narrowUpdateTemplate(Opcode opcode) {
  static const std::string exchange = updateWithinWord("xor t6, {0}, {2}\n");
  static const std::string arithmetic = updateWithinWord("{op} t6, {0}, {2}\nxor t6, t6, {0}\n");
  static const std::string nand = updateWithinWord("and t6, {0}, {2}\nnot t6, t6\nxor t6, t6, {0}\n");
  static const std::string compare =
      updateWithinWord("xor t6, {0}, {2}\nslli t6, t6, {unused}\nbnez t6, 2f\nxor t6, {0}, {3}\n");
  switch (opcode) {
    case op::AtomicExchange: return exchange;
    case op::AtomicNand: return nand;
    case op::CompareExchange: return compare;
    default: return arithmetic;
  }
}

bool isFloat(const Operand& operand) {
  return operand.isReg() && operand.reg.bank() == Bank::Vector;
}

/// The assembler needs a general register to reach a symbol. A load of an integer has its result.
std::string_view accessTemplate(const Instruction& access) {
  bool isFar = bool(access.anchor());
  if (access.anchor().kind == Anchor::Kind::GotEntry) {
    return "1: auipc {0}, %got_pcrel_hi({1})\nld {0}, %pcrel_lo(1b)({0})";
  }
  if (access.is(op::Load) && isFloat(access[0])) return isFar ? "fl{s} {0}, {1}, t5" : "fl{s} {0}, {1}";
  if (access.is(op::Load)) return access.info().assembly;
  if (isFloat(access[1])) return isFar ? "fs{s} {1}, {0}, t5" : "fs{s} {1}, {0}";
  return isFar ? "s{s} {1}, {0}, t5" : access.info().assembly;
}

void writeAddress(AssemblyWriter& out, const Address& address, bool isSum) {
  if (address.anchor) {
    out.anchor(address.anchor).addend(address.offset);
  } else if (isSum) {
    out << registerName(address.base) << ", " << address.offset;
  } else {
    out << address.offset << '(' << registerName(address.base) << ')';
  }
}

/// A field that stands for no operand.
void writeNamedField(AssemblyWriter& out, const Instruction& instruction, std::string_view field) {
  unsigned bytes = instruction.shape.bytes;
  switch (field[0]) {
    case 'i': out << (instruction[2].isImmediate() ? "i" : ""); break;
    case 's': out << "bhwd"[std::countr_zero(bytes | 8)]; break;
    case 'f': out << (bytes == 4 ? 's' : 'd'); break;
    case 'w': out << (bytes == 4 ? 'w' : 'l'); break;
    case 'b': out << branchNames[static_cast<size_t>(instruction.condition)]; break;
    case '!': out << branchNames[static_cast<size_t>(inverted(instruction.condition))]; break;
    case 'u': out << 64 - 8 * bytes; break;
    case 'o': out << instruction.info().name.substr(std::string_view("atomic-").size()); break;
    default: out.jumpTableLabel(instruction.block());
  }
}

}  // namespace

std::string_view RiscvTarget::assemblyFor(const Instruction& instruction) const {
  std::string_view usual = instruction.info().assembly;
  if (isAtomicUpdate(instruction.opcode()) && instruction.shape.bytes < 4) {
    return narrowUpdateTemplate(instruction.opcode());
  }
  switch (instruction.opcode()) {
    case op::Copy: return isFloat(instruction[0]) ? "fmv.{f} {0}, {1}" : "mv {0}, {1}";
    case op::Bitcast: return isFloat(instruction[0]) ? "fmv.d.x {0}, {1}" : usual;
    case op::FImm: return instruction.shape.bytes == 4 ? "fmv.w.x {0}, zero" : usual;
    case op::Lea: return instruction.anchor() ? "lla {0}, {1}" : usual;
    case op::Load:
    case op::Store: return accessTemplate(instruction);
    case op::Sub: return instruction[2].isImmediate() ? "addi {0}, {1}, {2-}" : usual;
    case SubWord: return instruction[2].isImmediate() ? "addiw {0}, {1}, {2-}" : usual;
    case op::Call: return instruction[0].isReg() ? "jalr {0}" : usual;
    case op::TailCall: return instruction[0].isReg() ? "jr {0}" : usual;
    default: return usual;
  }
}

void RiscvTarget::writeField(AssemblyWriter& out, const Instruction& instruction, std::string_view field) const {
  if (field[0] < '0' || field[0] > '9') {
    writeNamedField(out, instruction, field);
    return;
  }
  const Operand& operand = instruction[field[0] - '0'];
  switch (operand.kind) {
    case Operand::Kind::Register: out << registerName(operand.reg); break;
    case Operand::Kind::Block: out.label(operand.block); break;
    case Operand::Kind::Symbol: out.anchor(Anchor::symbol(operand.value)); break;
    case Operand::Kind::Memory: writeAddress(out, instruction.address(), field.ends_with('+')); break;
    case Operand::Kind::Immediate:
      if (field.size() == 1) {
        out << "zero";
      } else {
        out << (field.ends_with('-') ? -operand.value : operand.value);
      }
  }
}

}  // namespace backend::riscv64
