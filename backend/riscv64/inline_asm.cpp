#include "backend/riscv64/inline_asm.h"

#include <fmt/core.h>

#include "backend/riscv64/selector.h"

namespace backend::riscv64 {

std::optional<std::string> asmRegisterNamed(std::string_view name) {
  if (name == "cc") return "";
  if (name == "fp") return "s0";
  for (unsigned id = 0; id < Reg::physicalCount; ++id) {
    Reg reg = Reg::physical(id);
    bool isNamed =
        name == registerName(reg) || name == fmt::format("{}{}", reg.bank() == Bank::General ? 'x' : 'f', reg.number());
    if (isNamed && reg != sp && reg != x(0)) return std::string(registerName(reg));
  }
  return std::nullopt;
}

size_t addAsmConstraint(std::string_view letters, std::optional<int64_t> constant, ir::AsmChoices& choices) {
  switch (letters[0]) {
    case 'f':
      if (choices.registers.empty()) choices.registers = ir::AsmChoices::anyVector;
      return 1;
    case 'A': choices.memory = true; return 1;
    case 'S': choices.symbol = true; return 1;
    case 'I': choices.integer |= constant && isShort(*constant); return 1;
    case 'J': choices.integer |= constant == 0; return 1;
    case 'K': choices.integer |= constant && *constant >= 0 && *constant < 32; return 1;
    default: return 0;
  }
}

std::string RiscvSelector::spell(const AsmOperand& operand, char modifier) const {
  bool isInteger = operand.kind == AsmOperand::Kind::Integer;
  if (modifier == 'i') return isInteger ? "i" : "";
  if (operand.kind == AsmOperand::Kind::Symbol) return operand.symbol;
  if (isInteger && modifier == 'z' && operand.integer == 0) return "zero";
  if (isInteger) {
    return std::to_string(modifier == 'n' ? static_cast<int64_t>(-static_cast<uint64_t>(operand.integer))
                                          : operand.integer);
  }
  if (operand.kind == AsmOperand::Kind::Memory || modifier == 'a') {
    return fmt::format("0({})", registerName(operand.reg));
  }
  return std::string(registerName(operand.reg));
}

}  // namespace backend::riscv64
