#pragma once

#include <string>

namespace backend {
class MachineModule;

/// The assembly of a whole module: its functions, its variables and, under -g, its debug information.
/// Every function must be in its final form.
std::string writeAssembly(const MachineModule& module);

}  // namespace backend
