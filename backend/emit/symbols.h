#pragma once

namespace ir {
struct Symbol;
}

/// What the linker must know of a symbol besides its contents.
namespace backend {

class AssemblyWriter;
class MachineModule;

/// The linkage, the visibility and the type.
void writeSymbolAttributes(AssemblyWriter& out, const ir::Symbol& symbol);

/// Aliases, the lists of constructors and destructors, and the attributes of symbols that are defined elsewhere.
void writeSymbolLinks(AssemblyWriter& out, const MachineModule& module);

}  // namespace backend
