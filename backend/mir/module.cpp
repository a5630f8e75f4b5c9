#include "backend/mir/module.h"

#include "midend/ir/module.h"

namespace backend {

MachineModule::MachineModule(const Target& target, std::unique_ptr<ir::Module> declarations)
    : target(target), declarations(std::move(declarations)) {}

MachineModule::~MachineModule() = default;

SymbolId MachineModule::idOf(const ir::Symbol& symbol) const {
  return symbol.isFunction ? declarations->variables().size() + symbol.id : symbol.id;
}

const ir::Symbol& MachineModule::symbol(SymbolId id) const {
  const std::vector<ir::Variable*>& variables = declarations->variables();
  if (id < variables.size()) return *variables[id];
  return *declarations->functions()[id - variables.size()];
}

MachineFunction& MachineModule::addFunction(const ir::Symbol& symbol) {
  return *functions.emplace_back(std::make_unique<MachineFunction>(*this, idOf(symbol)));
}

}  // namespace backend
