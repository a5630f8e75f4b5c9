#pragma once

#include <memory>
#include <vector>

#include "backend/mir/function.h"

namespace ir {
class Module;
struct Symbol;
}  // namespace ir

namespace backend {

/// The machine code of one translation unit. Its settings, file names, symbols and data stay in the IR module.
class MachineModule {
 public:
  MachineModule(const Target& target, std::unique_ptr<ir::Module> declarations);
  MachineModule(const MachineModule&) = delete;
  MachineModule& operator=(const MachineModule&) = delete;
  ~MachineModule();

  const Target& target;
  std::unique_ptr<ir::Module> declarations;
  std::vector<std::unique_ptr<MachineFunction>> functions;

  /// Variables are numbered first, then functions.
  SymbolId idOf(const ir::Symbol& symbol) const;
  const ir::Symbol& symbol(SymbolId id) const;
  /// Finds or declares a function of the C library or of libgcc. A local symbol with that name steps aside.
  SymbolId libraryFunction(const std::string& name);

  MachineFunction& addFunction(const ir::Symbol& symbol);
};

}  // namespace backend
