#include "backend/x86_64/inline_asm.h"

#include <fmt/core.h>

#include "backend/x86_64/selector.h"
#include "support/errors.h"

namespace backend::x86_64 {
namespace {

struct RegisterLetter {
  char letter;
  std::string_view registers;
};
constexpr RegisterLetter registerLetters[] = {{'A', "rax|rdx"},
                                              {'Q', "rax|rcx|rdx|rbx"},
                                              {'R', "rax|rcx|rdx|rsi|rdi|rbx"},
                                              {'t', "st"},
                                              {'u', "st(1)"},
                                              {'a', "rax"},
                                              {'b', "rbx"},
                                              {'c', "rcx"},
                                              {'d', "rdx"},
                                              {'S', "rsi"},
                                              {'D', "rdi"},
                                              {'q', ir::AsmChoices::anyGeneral},
                                              {'l', ir::AsmChoices::anyGeneral},
                                              {'x', ir::AsmChoices::anyVector},
                                              {'v', ir::AsmChoices::anyVector}};

struct IntegerLetter {
  char letter;
  int64_t min;
  int64_t max;
};
constexpr IntegerLetter integerLetters[] = {
    {'I', 0, 31},        {'J', 0, 63},  {'K', INT8_MIN, INT8_MAX},   {'M', 0, 3},
    {'N', 0, UINT8_MAX}, {'O', 0, 127}, {'e', INT32_MIN, INT32_MAX}, {'Z', 0, UINT32_MAX}};

unsigned bytesFor(char modifier, unsigned usual) {
  switch (modifier) {
    case 'b': return 1;
    case 'w': return 2;
    case 'k': return 4;
    case 'q': return 8;
    case 'x': return 16;
    case 't': return 32;
    default: return usual;
  }
}

}  // namespace

std::optional<std::string> asmRegisterNamed(std::string_view name) {
  if (name.starts_with('%')) name.remove_prefix(1);
  if (name == "st" || name == "st(0)") return "st";
  if (name == "st(1)") return "st(1)";
  // The flags never survive an `asm`, and the deeper x87 registers are empty.
  for (std::string_view other : {"cc", "flags", "fpsr", "dirflag"}) {
    if (name == other) return "";
  }
  if (name.size() == 5 && name.starts_with("st(")) return "";
  for (unsigned number = 0; number < registersPerBank; ++number) {
    Reg general = Reg::general(number);
    Reg vector = Reg::vector(number);
    if (name == registerName(vector, 16) || name == registerName(vector, 32)) return registerName(vector, 16);
    for (unsigned bytes : {1, 2, 4, 8}) {
      if (general != rsp && name == registerName(general, bytes)) return registerName(general, 8);
    }
  }
  return std::nullopt;
}

size_t addAsmConstraint(std::string_view letters, std::optional<int64_t> constant, ir::AsmChoices& choices) {
  for (const RegisterLetter& row : registerLetters) {
    if (row.letter != letters[0]) continue;
    if (choices.registers.empty()) choices.registers = row.registers;
    return 1;
  }
  for (const IntegerLetter& row : integerLetters) {
    if (row.letter != letters[0]) continue;
    if (constant && *constant >= row.min && *constant <= row.max) choices.integer = true;
    return 1;
  }
  return 0;
}

std::string X86Selector::spell(const AsmOperand& operand, char modifier) const {
  if (modifier == 'z' && operand.kind == AsmOperand::Kind::Memory) {
    throw support::UserError("'%z' cannot tell the size of a memory operand of inline assembly; write the suffix");
  }
  if (operand.kind == AsmOperand::Kind::X87) return operand.integer == 0 ? "%st" : "%st(1)";
  if (modifier == 'z') return {"bwlq"[std::countr_zero(operand.bytes | 8)]};
  std::string_view dollar = modifier == 'c' || modifier == 'P' || modifier == 'a' ? "" : "$";
  if (operand.kind == AsmOperand::Kind::Symbol) {
    return fmt::format("{}{}{}", dollar, operand.symbol, modifier == 'a' ? "(%rip)" : "");
  }
  if (operand.kind == AsmOperand::Kind::Integer) {
    if (modifier == 'n') return std::to_string(static_cast<int64_t>(-static_cast<uint64_t>(operand.integer)));
    return fmt::format("{}{}", dollar, operand.integer);
  }
  if (operand.kind == AsmOperand::Kind::Memory || modifier == 'a') {
    return fmt::format("{}(%{})", modifier == 'H' ? "8" : "", registerName(operand.reg, 8));
  }
  if (modifier == 'h') return fmt::format("%{}h", registerName(operand.reg, 1)[0]);
  return (modifier == 'V' ? "" : "%") + registerName(operand.reg, bytesFor(modifier, operand.bytes));
}

}  // namespace backend::x86_64
