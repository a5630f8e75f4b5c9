#include "driver/unit.h"

#include "backend/mir/module.h"
#include "backend/mir/text.h"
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

std::string Unit::printFunction(std::string_view name) const {
  if (machine) {
    for (const auto& function : machine->functions) {
      if (function->name() == name) return backend::printFunction(*function);
    }
  }
  const ir::Symbol* symbol = declarations().find(name);
  if (symbol == nullptr || !symbol->isFunction || !symbol->isDefined()) return "";
  return ir::printFunction(*static_cast<const ir::Function*>(symbol));
}

}  // namespace driver
