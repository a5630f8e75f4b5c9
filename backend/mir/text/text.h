#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace ir {
class Module;
}
namespace support {
class Diagnostics;
}

/// The text form of machine IR, described in docs/machine-ir.md. Printing and parsing lose nothing.
namespace backend {
class Instruction;
class MachineFunction;
class MachineModule;
class Target;

std::string printModule(const MachineModule& module);
std::string printFunction(const MachineFunction& function);
std::string printInstruction(const MachineFunction& function, const Instruction& instruction);

/// Finds the target that a module's declarations name, or gives null.
using TargetFinder = const Target* (*)(std::string_view name, std::string_view march);

/// Parses and verifies. Reports a located error and throws support::ReportedError if the text is malformed.
/// `fallback` serves a text that names no target.
std::unique_ptr<MachineModule> parseModule(std::string_view fileName, std::string_view text,
                                           support::Diagnostics& diagnostics, TargetFinder findTarget,
                                           const Target& fallback);

}  // namespace backend
