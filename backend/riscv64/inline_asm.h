#pragma once

#include "midend/ir/abi.h"

/// The words of inline assembly that are this target's own. ir::Abi says what each function does.
namespace backend::riscv64 {

constexpr std::string_view asmModifierLetters = "zicna";

std::optional<std::string> asmRegisterNamed(std::string_view name);
size_t addAsmConstraint(std::string_view letters, std::optional<int64_t> constant, ir::AsmChoices& choices);

}  // namespace backend::riscv64
