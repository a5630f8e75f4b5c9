#include "backend/aarch64/inline_asm.h"

#include <fmt/core.h>

#include <charconv>

#include "backend/aarch64/immediates.h"
#include "backend/aarch64/selector.h"

namespace backend::aarch64 {
namespace {

/// None if the letter does not stand for an integer.
std::optional<bool> suitsLetter(char letter, int64_t value) {
  switch (letter) {
    case 'I': return isArithmeticImmediate(value);
    case 'J': return value != INT64_MIN && isArithmeticImmediate(-value);
    case 'K': return isLogicalImmediate(value, 4);
    case 'L': return isLogicalImmediate(value, 8);
    case 'M':
    case 'N': return value >= INT16_MIN && value <= UINT16_MAX;
    case 'Z': return value == 0;
    default: return std::nullopt;
  }
}

}  // namespace

std::optional<std::string> asmRegisterNamed(std::string_view name) {
  if (name == "cc") return "";
  if (name == "fp") return "x29";
  if (name == "lr") return "x30";
  if (name.empty()) return std::nullopt;
  unsigned number = 0;
  auto [end, error] = std::from_chars(name.data() + 1, name.data() + name.size(), number);
  if (error != std::errc() || end != name.data() + name.size()) return std::nullopt;
  auto startsWithOneOf = [&](std::string_view letters) { return letters.find(name[0]) != std::string_view::npos; };
  if (startsWithOneOf("xwr") && number < 31) return 'x' + std::to_string(number);
  if (startsWithOneOf("vqdshb") && number < 32) return 'v' + std::to_string(number);
  return std::nullopt;
}

size_t addAsmConstraint(std::string_view letters, std::optional<int64_t> constant, ir::AsmChoices& choices) {
  switch (letters[0]) {
    case 'w':
      if (choices.registers.empty()) choices.registers = ir::AsmChoices::anyVector;
      return 1;
    case 'x':  // The low registers that an indexed multiplication can name.
    case 'y':
      if (choices.registers.empty()) choices.registers = "v0|v1|v2|v3|v4|v5|v6|v7";
      return 1;
    case 'Q': choices.memory = true; return 1;
    case 'S': choices.symbol = true; return 1;
    default: break;
  }
  std::optional<bool> suits = suitsLetter(letters[0], constant.value_or(0));
  if (constant && suits == true) choices.integer = true;
  return suits ? 1 : 0;
}

std::string ArmSelector::spell(const AsmOperand& operand, char modifier) const {
  if (operand.kind == AsmOperand::Kind::Symbol) return operand.symbol;
  if (operand.kind == AsmOperand::Kind::Integer) {
    if (operand.integer == 0 && (modifier == 'w' || modifier == 'x')) return fmt::format("{}zr", modifier);
    return std::to_string(modifier == 'n' ? static_cast<int64_t>(-static_cast<uint64_t>(operand.integer))
                                          : operand.integer);
  }
  unsigned number = operand.reg.number();
  if (operand.kind == AsmOperand::Kind::Memory || modifier == 'a') return fmt::format("[x{}]", number);
  if (operand.reg.bank() == Bank::General) return fmt::format("{}{}", modifier == 'w' ? 'w' : 'x', number);
  bool namesSize = modifier != '\0' && std::string_view("bhsdq").find(modifier) != std::string_view::npos;
  return fmt::format("{}{}", namesSize ? modifier : 'v', number);
}

}  // namespace backend::aarch64
