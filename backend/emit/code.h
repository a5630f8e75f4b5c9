#pragma once

namespace backend {

class AssemblyWriter;
class MachineFunction;

/// Writes a function in its final form, with its jump tables and constants. A jump to the next block is left out.
void writeFunction(AssemblyWriter& out, const MachineFunction& function);

}  // namespace backend
