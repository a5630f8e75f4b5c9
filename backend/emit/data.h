#pragma once

#include <string_view>

namespace backend {

class AssemblyWriter;
class MachineModule;

/// Writes every variable that the module defines, each in the section that suits it.
void writeVariables(AssemblyWriter& out, const MachineModule& module);

/// As a string if they look like text, and otherwise as numbers.
void writeBytes(AssemblyWriter& out, std::string_view bytes);

}  // namespace backend
