#pragma once

#include <string>

namespace support {
class TextReader;
}

namespace backend {
class InstructionParser;
class MachineFunction;

/// The lines that end a function under -g: the records that both IRs share, and then where each value is born.
std::string printDebugValues(const MachineFunction& function);
/// Reads them if they are there, and checks the points that the instructions name.
void parseDebugValues(support::TextReader& reader, InstructionParser& instructions, MachineFunction& function);

}  // namespace backend
