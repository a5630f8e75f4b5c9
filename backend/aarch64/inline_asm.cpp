#include "backend/aarch64/inline_asm.h"

#include <charconv>

#include "backend/aarch64/immediates.h"
#include "backend/mir/instruction.h"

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
    case 'Q': choices.memory = true; return 1;
    case 'S': choices.symbol = true; return 1;
    default: break;
  }
  std::optional<bool> suits = suitsLetter(letters[0], constant.value_or(0));
  if (constant && suits == true) choices.integer = true;
  return suits ? 1 : 0;
}

}  // namespace backend::aarch64
