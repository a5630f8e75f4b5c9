// Inline assembly, whose template and constraints LLVM spells in a way of its own.

#include "midend/ir/assembly.h"

#include <fmt/core.h>

#include "midend/ir/abi.h"
#include "midend/llvm/spelling.h"
#include "support/errors.h"

namespace ir::llvm {
namespace {

using Kind = AssemblyOperand::Kind;

/// `%k1` is `${1:k}`.
std::string translateTemplate(std::string_view text) {
  std::string result;
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '$') result += '$';
    if (text[at] != '%' || at + 1 == text.size()) {
      result += text[at];
      continue;
    }
    char next = text[++at];
    size_t digits = at + (std::isalpha(static_cast<unsigned char>(next)) != 0 ? 1 : 0);
    std::string_view number = text.substr(digits, text.find_first_not_of("0123456789", digits) - digits);
    if (number.empty()) {
      result += next == '=' ? "${:uid}" : std::string(1, next);
      continue;
    }
    result += digits == at ? fmt::format("${{{}}}", number) : fmt::format("${{{}:{}}}", number, next);
    at = digits + number.size() - 1;
  }
  return result;
}

std::string registerConstraint(const std::string& name, std::string_view target) {
  if (name == AsmChoices::anyGeneral) return "r";
  if (name == AsmChoices::anyVector) return target == "x86_64" ? "x" : target == "aarch64" ? "w" : "f";
  if (name.find('|') != std::string::npos) {
    throw support::UserError(fmt::format("LLVM IR cannot say an 'asm' operand that goes in one of {}", name));
  }
  return fmt::format("{{{}}}", name);
}

std::string constraintOf(const AssemblyOperand& operand, std::string_view target) {
  switch (operand.kind) {
    case Kind::Tied: return std::to_string(operand.tiedTo);
    case Kind::Immediate: return "i";
    case Kind::Memory: return operand.isOutput ? "=*m" : "*m";
    case Kind::Register: break;
  }
  return fmt::format("{}{}{}", operand.isOutput ? "=" : "", operand.isEarlyClobber ? "&" : "",
                     registerConstraint(operand.name, target));
}

}  // namespace

/// An operand in memory may be any part of its object, which LLVM can only say of all memory.
std::string assemblyCallee(const InlineAssembly& record, std::string_view target) {
  std::string constraints;
  bool usesMemory = record.clobbersMemory;
  for (const AssemblyOperand& operand : record.operands) {
    constraints += constraintOf(operand, target) + ',';
    usesMemory |= operand.kind == Kind::Memory;
  }
  for (const std::string& name : record.clobbers) constraints += fmt::format("~{{{}}},", name);
  constraints += usesMemory ? "~{memory}," : "";
  constraints += target == "x86_64" ? "~{flags}" : "~{cc}";
  return fmt::format("asm {}{}, {}", record.isVolatile ? "sideeffect " : "",
                     quoteString(translateTemplate(record.text)), quoteString(constraints));
}

}  // namespace ir::llvm
