#include "backend/riscv64/words.h"

#include <algorithm>

#include "backend/analysis/def_use.h"
#include "backend/mir/target.h"
#include "backend/riscv64/opcodes.h"

namespace backend::riscv64 {
namespace {

/// How many instructions a question about one truncation may look at.
constexpr size_t maxVisited = 32;

/// The opcode that does the same to 32 bits and extends the result, or None if the whole register will do.
Opcode wordFormOf(Opcode opcode) {
  switch (opcode) {
    case op::Add: return AddWord;
    case op::Sub: return SubWord;
    case op::Mul: return MulWord;
    case op::Neg: return NegWord;
    case op::Shl: return ShlWord;
    case op::Shr: return ShrWord;
    case op::Sar: return SarWord;
    case Div: return DivWord;
    case DivUnsigned: return DivUnsignedWord;
    case Rem: return RemWord;
    case RemUnsigned: return RemUnsignedWord;
    default: return op::None;
  }
}

/// Each bit of the result comes from the same bit of the inputs.
bool isBitwise(const Instruction& instruction) {
  return instruction.is(op::Phi) || instruction.is(op::Copy) || instruction.is(op::And) || instruction.is(op::Or) ||
         instruction.is(op::Xor) || instruction.is(op::Not);
}

bool masksUpperHalf(const Instruction& instruction) {
  return instruction.is(op::And) && instruction[2].isImmediate() && instruction[2].value >= 0;
}

/// Whether the result is a sign-extended word whatever the inputs are.
bool givesWord(const Instruction& instruction) {
  Opcode opcode = instruction.opcode();
  if (instruction.is(op::Imm)) return fitsInt32(instruction[1].value);
  if (instruction.is(op::Sar) || instruction.is(op::Shr)) {
    return instruction[2].isImmediate() && instruction[2].value >= (instruction.is(op::Sar) ? 32 : 33);
  }
  if (opcode == op::Float32ToInt || opcode == op::Float64ToInt || opcode >= Float32ToUnsigned) {
    return instruction.shape.bytes == 4;
  }
  bool isNarrow = opcode >= op::LoadU8 && opcode <= op::Sext32 && opcode != op::Zext32;
  return isNarrow || masksUpperHalf(instruction) || (opcode >= Less && opcode <= Positive) ||
         (opcode >= AddWord && opcode <= FloatToWord);
}

class WordExtender {
 public:
  explicit WordExtender(MachineFunction& function) : function_(function), isWord_(function.registerCount()) {}

  void run() {
    for (uint32_t index = 0; index < function_.registerCount(); ++index) {
      isWord_[index] = function_.classOf(Reg::virtualAt(index)) == RegClass{Bank::General, 4};
      if (isWord_[index]) function_.setClass(Reg::virtualAt(index), {Bank::General, 8});
    }
    for (const Block* block : function_.blocks) {
      for (Instruction& instruction : *block) widen(instruction);
    }
    if (truncations_.empty() && zeroExtensions_.empty()) return;
    DefUse defUse(function_);
    for (Instruction* extension : zeroExtensions_) foldIntoLoad(defUse, *extension);
    // What the first round makes a copy passes on the needs of its readers, so it has to be over before the second.
    for (Instruction* truncation : truncations_) {
      if (isExtended(defUse, (*truncation)[1].reg)) change(*truncation, op::Copy, 8);
    }
    for (Instruction* truncation : truncations_) {
      if (!isUpperHalfRead(defUse, truncation->result())) change(*truncation, op::Copy, 8);
    }
  }

 private:
  void change(Instruction& instruction, Opcode opcode, Shape shape) {
    instruction.setInfo(function_.target.opcodes[opcode]);
    instruction.shape = shape;
    for (size_t index = 0; index < instruction.operands.size(); ++index) {
      Operand& operand = instruction[index];
      bool isListed = index < instruction.info().specCount;
      if (operand.isReg()) operand.bytes = isListed ? instruction.info().specs[index].bytesFor(shape) : 8;
    }
  }

  bool isGeneral(const Operand& operand) const {
    return operand.isReg() && function_.bankOf(operand.reg) == Bank::General;
  }

  void widen(Instruction& instruction) {
    for (Operand& operand : instruction.operands) {
      if (operand.isFixed && isGeneral(operand)) operand.bytes = 8;
    }
    if (instruction.is(op::Sext32) || instruction.is(op::Widen)) return change(instruction, op::Copy, 8);
    if (instruction.is(op::Zext32)) zeroExtensions_.push_back(&instruction);
    if (instruction.shape.bytes != 4) return;
    if (instruction.is(op::Bitcast)) {
      return change(instruction, isGeneral(instruction[0]) ? FloatToWord : WordToFloat, 4);
    }
    // What has a float or an address first, or has 64-bit operands already, stays as it is.
    if (!isGeneral(instruction[0]) || instruction[0].bytes != 4) return;
    if (instruction.is(op::Load)) return change(instruction, op::LoadS32, 8);
    if (Opcode word = wordFormOf(instruction.opcode()); word != op::None) return change(instruction, word, 4);
    // What arrives in a physical register has been extended by the convention.
    bool truncates = instruction.is(op::Copy) && instruction[1].isVirtual() && !isWord_[instruction[1].reg.index()];
    if (truncates) truncations_.push_back(&instruction);
    change(instruction, truncates ? Opcode{op::Sext32} : instruction.opcode(), 8);
  }

  void foldIntoLoad(const DefUse& defUse, Instruction& extension) {
    Reg word = extension[1].reg;
    Instruction& load = *defUse.definition(word);
    if (!load.is(op::LoadS32) || !defUse.hasOneUse(word)) return;
    isWord_[word.index()] = false;
    change(load, LoadU32, 8);
    change(extension, op::Copy, 8);
  }

  bool isExtended(const DefUse& defUse, Reg value) const {
    std::vector<Reg> seen = {value};
    for (size_t next = 0; next < seen.size(); ++next) {
      if (!seen[next].isVirtual()) return false;
      const Instruction& producer = *defUse.definition(seen[next]);
      if (isWord_[seen[next].index()] || givesWord(producer)) continue;
      if (!isBitwise(producer) || seen.size() + producer.operands.size() > maxVisited) return false;
      for (const Operand& input : producer.operands) {
        if (input.isUse() && std::ranges::count(seen, input.reg) == 0) seen.push_back(input.reg);
      }
    }
    return true;
  }

  static bool isUpperHalfRead(const DefUse& defUse, Reg value) {
    std::vector<Reg> seen = {value};
    for (size_t next = 0; next < seen.size(); ++next) {
      if (!seen[next].isVirtual() || seen.size() + defUse.users(seen[next]).size() > maxVisited) return true;
      auto readsWhole = [&](const Operand& input) {
        return input.isUse() && input.reg == seen[next] && input.bytes > 4;
      };
      for (const Instruction* user : defUse.users(seen[next])) {
        if (user->operands.size() > maxVisited) return true;
        if (masksUpperHalf(*user) || std::ranges::none_of(user->operands, readsWhole)) continue;
        if (!isBitwise(*user)) return true;
        if (std::ranges::count(seen, user->result()) == 0) seen.push_back(user->result());
      }
    }
    return false;
  }

  MachineFunction& function_;
  std::vector<bool> isWord_;  ///< By register: selection gave it 32 bits.
  std::vector<Instruction*> truncations_;
  std::vector<Instruction*> zeroExtensions_;
};

}  // namespace

void keepWordsExtended(MachineFunction& function) {
  WordExtender(function).run();
}

}  // namespace backend::riscv64
