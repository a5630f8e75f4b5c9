#pragma once

#include <map>
#include <optional>
#include <string_view>

#include "backend/mir/function.h"

namespace support {
class TextReader;
}

namespace backend {

/// The number in a word such as `slot3`, if the word is `prefix` and then digits.
std::optional<uint32_t> numberAfter(std::string_view prefix, std::string_view word);

/// Reads the instructions of one function, a line at a time.
class InstructionParser {
 public:
  /// `labels` gives the block for each label's number.
  InstructionParser(support::TextReader& reader, MachineFunction& function, const std::map<uint32_t, Block*>& labels)
      : reader_(reader), function_(function), labels_(labels) {}

  /// The result is in no block. Whether its operands suit the opcode is left to the verifier.
  Instruction* parseLine();
  Reg parsePhysical();
  /// Fails at the first use of a virtual register that no line gave a class.
  void checkAllDefined() const;

 private:
  struct RegisterState {
    bool hasClass = false;
    std::optional<size_t> firstUse;
  };

  Instruction* parseMnemonic();
  void parseSuffix(Instruction& instruction, std::string_view suffix, size_t offset);
  void parseInput(Instruction& instruction, std::optional<Address>& address);
  void parseFixed(Instruction& instruction, bool areDefs);
  void parseNotes(Instruction& instruction);
  void completeRegister(Instruction& instruction, unsigned index);

  bool atRegister() const;
  Reg parseRegisterName();
  Operand parseRegister();
  RegClass parseClass();
  unsigned parseBits();
  Block* parseLabel();
  std::optional<Anchor> parseAnchor();
  SymbolId parseSymbol();
  Address parseAddress();
  void parseTerm(Address& address);
  void parseFacts(Address& address);

  support::TextReader& reader_;
  MachineFunction& function_;
  const std::map<uint32_t, Block*>& labels_;
  std::vector<RegisterState> registers_;
};

}  // namespace backend
