#include "midend/ir/module.h"

#include <deque>
#include <unordered_map>
#include <utility>

#include "midend/ir/assembly.h"
#include "midend/ir/debug_info.h"
#include "support/errors.h"

namespace ir {

/// Removed symbols stay in the deques, so that a pointer to one is never reused.
struct Module::Storage {
  std::deque<Function> functions;
  std::deque<Variable> variables;
  std::deque<Signature> signatures;
  std::deque<InlineAssembly> assemblies;
  std::unordered_map<std::string_view, Symbol*> byName;

  void enter(Symbol* symbol) {
    support::require(byName.emplace(symbol->name, symbol).second, "two symbols have one name");
  }

  template <typename Kind>
  void remove(std::vector<Kind*>& symbols, const std::vector<bool>& isDead) {
    for (const Symbol* symbol : symbols) {
      if (isDead[symbol->id]) byName.erase(symbol->name);
    }
    std::erase_if(symbols, [&](const Symbol* symbol) { return isDead[symbol->id]; });
    for (uint32_t id = 0; id < symbols.size(); ++id) symbols[id]->id = id;
  }
};

Module::Module() : storage_(std::make_unique<Storage>()) {}

Module::~Module() = default;

Symbol* Module::find(std::string_view name) const {
  auto found = storage_->byName.find(name);
  return found == storage_->byName.end() ? nullptr : found->second;
}

Function* Module::createFunction(std::string name, const Signature* signature) {
  Function* function = &storage_->functions.emplace_back(*this, std::move(name), signature);
  function->id = static_cast<uint32_t>(functions_.size());
  function->options = &options;
  functions_.push_back(function);
  storage_->enter(function);
  return function;
}

Variable* Module::createVariable(std::string name, int64_t size, unsigned alignment) {
  Variable* variable = &storage_->variables.emplace_back();
  variable->name = std::move(name);
  variable->size = size;
  variable->alignment = alignment;
  variable->id = static_cast<uint32_t>(variables_.size());
  variable->options = &options;
  variables_.push_back(variable);
  storage_->enter(variable);
  return variable;
}

std::string Module::freeName(std::string_view base) const {
  if (!find(base)) return std::string(base);
  auto numbered = [&](size_t number) { return std::string(base) + '.' + std::to_string(number); };
  // Numbers are handed out in order, so the end of the run is found by doubling and then halving.
  size_t taken = 0;
  size_t free = 1;
  while (find(numbered(free))) taken = std::exchange(free, free * 2);
  while (free - taken > 1) {
    size_t middle = (taken + free) / 2;
    if (find(numbered(middle))) {
      taken = middle;
    } else {
      free = middle;
    }
  }
  return numbered(free);
}

void Module::rename(Symbol* symbol, std::string name) {
  storage_->byName.erase(symbol->name);
  symbol->name = std::move(name);
  storage_->enter(symbol);
}

void Module::removeSymbols(const std::vector<bool>& deadFunctions, const std::vector<bool>& deadVariables) {
  auto dropDead = [&](std::vector<Variable*>& variables) {
    std::erase_if(variables, [&](const Variable* variable) { return deadVariables[variable->id]; });
  };
  for (Function* function : functions_) {
    dropDead(function->effects.reads.variables);
    dropDead(function->effects.writes.variables);
    for (ParameterFacts& facts : function->parameterFacts) dropDead(facts.variables);
  }
  storage_->remove(functions_, deadFunctions);
  storage_->remove(variables_, deadVariables);
}

const Signature* Module::keep(Signature signature) {
  return &storage_->signatures.emplace_back(std::move(signature));
}

const InlineAssembly* Module::keepAssembly(InlineAssembly record) {
  return &storage_->assemblies.emplace_back(std::move(record));
}

}  // namespace ir
