#pragma once

#include <optional>
#include <string>

namespace backend {
class Instruction;
class MachineFunction;

struct Flaw {
  const Instruction* instruction;  ///< Null if the flaw is in no one instruction.
  std::string message;
};

/// The first breach of the rules of the function's form: block shape, operands against the opcode table, single
/// definitions and dominance, ties, and reads of physical registers or flags that hold no value.
std::optional<Flaw> findFlaw(const MachineFunction& function);

/// Throws support::InternalError if there is a flaw.
void verify(const MachineFunction& function);

}  // namespace backend
