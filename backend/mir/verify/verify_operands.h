#pragma once

namespace backend {
class Instruction;
class MachineFunction;

/// The part of the verifier that looks at one instruction: how it breaks the opcode table or the function's form,
/// or null if it does not.
const char* operandFlaw(const MachineFunction& function, const Instruction& instruction);

}  // namespace backend
