#include "midend/ipo/globals.h"

#include <algorithm>
#include <unordered_map>

#include "midend/analysis/call_graph.h"
#include "midend/analysis/constant_memory.h"
#include "midend/analysis/dominators.h"
#include "midend/analysis/objects.h"
#include "midend/context.h"
#include "midend/ir/builder.h"

namespace midend {
namespace {

using namespace ir;

/// A larger variable is mostly zeros, which take no room in the file so long as it stays writable.
constexpr int64_t maxNewConstantBytes = 1 << 16;
constexpr int64_t maxLocalBytes = 8;
constexpr size_t maxWritesTried = 64;

bool isRoot(const Symbol& symbol) {
  return !symbol.isPrivate() && (symbol.isDefined() || symbol.aliasOf != nullptr);
}

bool removeUnreachableSymbols(Module& module, Context& context) {
  std::vector<bool> deadFunctions(module.functions().size(), true);
  std::vector<bool> deadVariables(module.variables().size(), true);
  std::vector<Symbol*> pending;
  auto reach = [&](Symbol* symbol) {
    std::vector<bool>& isDead = symbol->isFunction ? deadFunctions : deadVariables;
    if (isDead[symbol->id]) pending.push_back(symbol);
    isDead[symbol->id] = false;
  };
  for (Function* function : module.functions()) {
    if (isRoot(*function)) reach(function);
  }
  for (Variable* variable : module.variables()) {
    if (isRoot(*variable)) reach(variable);
  }
  while (!pending.empty()) {
    Symbol* symbol = pending.back();
    pending.pop_back();
    if (symbol->aliasOf) reach(symbol->aliasOf);
    if (const Function* function = asFunction(symbol)) {
      for (const Value* address : function->usedSymbols()) reach(address->symbol);
      continue;
    }
    for (const DataChunk& chunk : asVariable(symbol)->data) {
      if (chunk.target) reach(chunk.target);
    }
  }
  auto dead = static_cast<uint64_t>(std::ranges::count(deadFunctions, true) + std::ranges::count(deadVariables, true));
  context.count("globals.removed", dead);
  if (dead > 0) module.removeSymbols(deadFunctions, deadVariables);
  return dead > 0;
}

/// A variable's uses over all functions.
struct Usage : PointerUses {
  std::vector<Value*> addresses;  ///< One for each function that names it.
};

std::vector<Usage> findUsage(const Module& module) {
  std::vector<Usage> usage(module.variables().size());
  for (const Variable* variable : module.variables()) {
    usage[variable->id].isPassedOn |= !variable->isPrivate();
    for (const DataChunk& chunk : variable->data) {
      if (chunk.target && !chunk.target->isFunction) usage[chunk.target->id].isPassedOn = true;
    }
  }
  for (const Function* function : module.functions()) {
    for (Value* address : function->usedSymbols()) {
      if (!variableOf(address)) continue;
      Usage& all = usage[address->symbol->id];
      PointerUses uses = usesOfPointer(address);
      all.isPassedOn |= uses.isPassedOn;
      all.reads.insert(all.reads.end(), uses.reads.begin(), uses.reads.end());
      all.writes.insert(all.writes.end(), uses.writes.begin(), uses.writes.end());
      all.addresses.push_back(address);
    }
  }
  return usage;
}

/// Moves scalar variables into the one function that uses them, where no call can see what an earlier call left.
class Localiser {
 public:
  explicit Localiser(const Module& module) : graph_(module) {
    for (const Function* function : module.functions()) callsReturnsTwice_.push_back(function->callsReturnsTwice());
  }

  bool localise(const Variable& variable, const Usage& usage) {
    const Value* read = usage.reads[0];
    if (usage.addresses.size() != 1 || variable.size > maxLocalBytes) return false;
    if (!read->is(Op::Load) || read->type.bytes() != variable.size) return false;
    Function& function = read->block->function;
    // Unlike a slot, a variable must keep its value when setjmp returns again.
    if (callsReturnsTwice_[function.id]) return false;
    std::optional<int64_t> initial = readInitialBits(variable, 0, read->type);
    if (!initial || (&function != graph_.mainRunOnce() && !isSetOnEveryCall(function, variable, usage))) return false;
    Value* slot = function.createSlot(variable.size, read->type.bytes());
    usage.addresses[0]->replaceAllUsesWith(slot);
    Builder(function.entry()->first()).store(slot, function.constant(read->type, *initial));
    return true;
  }

 private:
  bool isSetOnEveryCall(const Function& function, const Variable& variable, const Usage& usage) {
    if (graph_.isRecursive(function) || !graph_.belongsToMain(function) || usage.writes.size() > maxWritesTried) {
      return false;
    }
    const Dominators& dominators = dominators_.try_emplace(&function, function).first->second;
    return std::ranges::all_of(usage.reads, [&](const Value* read) {
      return std::ranges::any_of(usage.writes, [&](const Value* write) {
        return write->is(Op::Store) && write->operand(1)->type.bytes() == variable.size &&
               dominators.dominates(write, read);
      });
    });
  }

  CallGraph graph_;
  std::vector<bool> callsReturnsTwice_;  ///< By function.
  std::unordered_map<const Function*, Dominators> dominators_;
};

}  // namespace

bool optimiseGlobals(Module& module, Context& context) {
  bool changed = removeUnreachableSymbols(module, context);
  Localiser localiser(module);
  std::vector<Usage> usage = findUsage(module);
  for (Variable* variable : module.variables()) {
    Usage& uses = usage[variable->id];
    std::erase_if(uses.reads, [](const Value* read) { return read->isErased(); });
    if (uses.isPassedOn || variable->isConstant || (uses.reads.empty() && uses.writes.empty())) continue;
    if (uses.reads.empty()) {
      for (Value* write : uses.writes) write->erase();
      context.count("globals.never-read");
    } else if (uses.writes.empty() && variable->size <= maxNewConstantBytes) {
      variable->isConstant = true;
      context.count("globals.constant");
    } else if (localiser.localise(*variable, uses)) {
      context.count("globals.local");
    } else {
      continue;
    }
    changed = true;
  }
  return changed;
}

}  // namespace midend
