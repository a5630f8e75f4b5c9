#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "midend/ir/type.h"

namespace ir {

/// One numbered operand of inline assembly, with its constraint already chosen.
struct AssemblyOperand {
  enum class Kind : uint8_t {
    Register,   ///< `name` is the target's word for a class of registers, or for one register.
    Tied,       ///< An input in the register of output `tiedTo`. gcc's "+r" is an output and one of these.
    Memory,     ///< The instruction's operand is its address.
    Immediate,  ///< The instruction's operand is a Const, or a Symbol to which `addend` is added.
  };

  Kind kind = Kind::Register;
  bool isOutput = false;        ///< An output in memory may be read as well.
  bool isEarlyClobber = false;  ///< An output that is written before the last input is read.
  std::string name;
  unsigned tiedTo = 0;
  int64_t addend = 0;
  Type type;  ///< Of an output in a register.

  /// Such an operand is a result of the instruction. Each of the others is one of its operands, in the same order.
  bool isResult() const { return isOutput && kind != Kind::Memory; }
  bool operator==(const AssemblyOperand&) const = default;
};

/// What an Op::Assembly runs.
struct InlineAssembly {
  std::string text;  ///< gcc's template, with `%0`, `%k1`, `%=` and `%%`. Operands are named only by number.
  std::vector<AssemblyOperand> operands;
  std::vector<std::string> clobbers;  ///< Names of registers. The flags always count as clobbered.
  bool clobbersMemory = false;
  bool isVolatile = false;  ///< It runs even if nothing uses its outputs.

  std::vector<Type> resultTypes() const {
    std::vector<Type> types;
    for (const AssemblyOperand& operand : operands) {
      if (operand.isResult()) types.push_back(operand.type);
    }
    return types;
  }
  bool operator==(const InlineAssembly&) const = default;
};

}  // namespace ir
