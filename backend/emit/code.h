#pragma once

#include <string>

namespace backend {

class AssemblyWriter;
class DebugWriter;
class MachineFunction;

/// Writes a function in its final form, with its jump tables and constants. A jump to the next block is left out.
/// `debug` is null without -g.
void writeFunction(AssemblyWriter& out, const MachineFunction& function, DebugWriter* debug);

/// The same text for reading, with each instruction's source position after it as in machine IR.
std::string listFunction(const MachineFunction& function);

}  // namespace backend
