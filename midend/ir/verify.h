#pragma once

#include <optional>
#include <string>

namespace ir {
class Function;
class Value;

struct Flaw {
  const Value* instruction;  ///< Null if the flaw is in no one instruction.
  std::string message;
};

/// The first breach of the IR's rules in a normalised function: operand types, block shape, phis and dominance.
std::optional<Flaw> findFlaw(const Function& function);

/// Throws support::InternalError if there is a flaw.
void verify(const Function& function);

}  // namespace ir
