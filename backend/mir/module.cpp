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

SymbolId MachineModule::libraryFunction(const std::string& name) {
  ir::Symbol* existing = declarations->find(name);
  if (existing != nullptr && !existing->isInternal()) return idOf(*existing);
  if (existing != nullptr) declarations->rename(existing, declarations->freeName(name));
  return idOf(*declarations->createFunction(name, declarations->keep({})));
}

MachineFunction& MachineModule::addFunction(const ir::Symbol& symbol) {
  return *functions.emplace_back(std::make_unique<MachineFunction>(*this, idOf(symbol)));
}

}  // namespace backend
