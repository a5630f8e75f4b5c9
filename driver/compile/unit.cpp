#include "driver/compile/unit.h"

#include "backend/mir/module.h"
#include "backend/mir/text/text.h"
#include "midend/ir/module.h"
#include "midend/ir/text.h"

namespace driver {

Unit::Unit() = default;
Unit::~Unit() = default;

ir::Module& Unit::declarations() const {
  return machine ? *machine->declarations : *ssa;
}

std::string Unit::print() const {
  return machine ? backend::printModule(*machine) : ir::printModule(*ssa);
}

std::vector<std::string> Unit::functionNames() const {
  std::vector<std::string> names;
  if (machine) {
    for (const auto& function : machine->functions) names.push_back(function->name());
    return names;
  }
  for (const ir::Function* function : ssa->functions()) {
    if (function->hasBody()) names.push_back(function->name);
  }
  return names;
}

ir::Function* Unit::ssaFunction(std::string_view name) const {
  ir::Symbol* symbol = declarations().find(name);
  return symbol != nullptr && symbol->isDefined() ? ir::asFunction(symbol) : nullptr;
}

backend::MachineFunction* Unit::machineFunction(std::string_view name) const {
  if (!machine) return nullptr;
  for (const auto& function : machine->functions) {
    if (function->name() == name) return function.get();
  }
  return nullptr;
}

std::string Unit::printFunction(std::string_view name) const {
  if (const backend::MachineFunction* function = machineFunction(name)) return backend::printFunction(*function);
  const ir::Function* function = ssaFunction(name);
  return function != nullptr ? ir::printFunction(*function) : "";
}

}  // namespace driver
