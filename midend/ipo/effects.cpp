#include "midend/ipo/effects.h"

#include <algorithm>

#include "midend/analysis/alias.h"
#include "midend/analysis/call_graph.h"
#include "midend/analysis/induction.h"
#include "midend/analysis/objects.h"
#include "midend/analysis/purity.h"
#include "midend/context.h"

namespace midend {
namespace {

using namespace ir;

constexpr size_t maxListedVariables = 48;
constexpr unsigned maxRounds = 6;

void addVariable(MemorySet& set, Variable* variable) {
  if (set.anything || variable->isConstant) return;
  auto place = std::ranges::lower_bound(set.variables, variable->id, {}, &Variable::id);
  if (place == set.variables.end() || *place != variable) set.variables.insert(place, variable);
  if (set.variables.size() > maxListedVariables) set = MemorySet::everything();
}

void addPointer(MemorySet& set, Value* pointer) {
  const Value* object = underlyingObject(pointer);
  if (set.anything || (object && object->is(Op::Slot))) return;
  if (Variable* variable = variableOf(object)) return addVariable(set, variable);
  if (object && object->is(Op::Param)) {
    set.arguments = true;
  } else {
    set = MemorySet::everything();
  }
}

void addCall(MemorySet& set, const MemorySet& callees, const Value* call) {
  if (callees.anything) set = MemorySet::everything();
  for (Variable* variable : callees.variables) addVariable(set, variable);
  for (unsigned i = 0; callees.arguments && i < call->argumentCount(); ++i) {
    if (call->argument(i)->type == ptr) addPointer(set, call->argument(i));
  }
}

void addInstruction(Effects& effects, const Value* instruction) {
  // Variadic arguments are reached through pointers that no parameter names.
  effects.keepsPointers |= instruction->is(Op::VaStart);
  if (!instruction->is(Op::Call)) {
    effects.isObservable |= isBarrier(instruction);
    effects.mayNotReturn |= instruction->is(Op::Trap) || (instruction->is(Op::Assembly) && isBarrier(instruction));
    if (ordersMemory(instruction)) {
      effects.reads = effects.writes = MemorySet::everything();
      return;
    }
    if (readsMemory(instruction)) addPointer(effects.reads, instruction->operand(instruction->is(Op::Copy) ? 1 : 0));
    if (writesMemory(instruction)) addPointer(effects.writes, instruction->operand(0));
    return;
  }
  const Effects& callee = effectsOf(instruction);
  addCall(effects.reads, callee.reads, instruction);
  addCall(effects.writes, callee.writes, instruction);
  for (unsigned i = 0; i < instruction->argumentCount(); ++i) {
    if (instruction->signature->parameters[i].passing == Passing::StackCopy) {
      addPointer(effects.reads, instruction->argument(i));
    }
  }
  effects.isObservable |= callee.isObservable || callee.returnsTwice || callee.returnsFreshMemory;
  effects.mayNotReturn |= callee.mayNotReturn || callee.neverReturns;
}

bool everyLoopEnds(const Function& function) {
  if (!hasCycle(function)) return true;
  Loops loops(function);
  return !loops.hasIrreducible() && std::ranges::all_of(loops.innerFirst(), [](Loop* loop) {
    std::optional<CountedLoop> counted = asCounted(*loop);
    return counted && counted->cannotWrap(nullptr);
  });
}

Effects effectsOfBody(const Function& function, bool isRecursive) {
  Effects effects = Effects::none();
  effects.mayNotReturn = isRecursive || !everyLoopEnds(function);
  effects.neverReturns = true;  // Until a return is seen.
  for (const Block* block : function.blocks()) {
    for (const Value* instruction : block->instructions()) addInstruction(effects, instruction);
    if (block->terminator()->is(Op::Return)) effects.neverReturns = false;
  }
  effects.keepsPointers |= std::ranges::any_of(
      function.parameters(), [](const Value* parameter) { return parameter->type == ptr && mayEscape(parameter); });
  return effects;
}

/// Starts from "does nothing" and grows the group's effects until they hold.
void inferGroup(std::span<Function* const> group, bool isRecursive) {
  for (Function* function : group) {
    function->effects = Effects::none();
    function->effects.mayNotReturn = isRecursive;
  }
  for (unsigned round = 0; round < maxRounds; ++round) {
    bool grew = false;
    for (Function* function : group) {
      Effects effects = effectsOfBody(*function, isRecursive);
      grew |= effects != function->effects;
      function->effects = std::move(effects);
    }
    if (!grew || !isRecursive) return;
  }
  for (Function* function : group) function->effects = Effects();
}

bool isArgumentOrEscapes(const Value* address) {
  for (std::vector<const Value*> pending{address}; !pending.empty();) {
    const Value* pointer = pending.back();
    pending.pop_back();
    for (const Use* use : pointer->uses()) {
      const Value* user = use->user;
      if (user->is(Op::Address)) {
        pending.push_back(user);
      } else if (user->is(Op::Call) || user->is(Op::Phi) || user->is(Op::Select)) {
        return true;
      }
    }
  }
  return mayEscape(address);
}

bool findUnsharedVariables(const Module& module) {
  std::vector<bool> isShared(module.variables().size());
  for (const Variable* variable : module.variables()) {
    if (!variable->isPrivate()) isShared[variable->id] = true;
    for (const DataChunk& chunk : variable->data) {
      if (chunk.target && !chunk.target->isFunction) isShared[chunk.target->id] = true;
    }
  }
  for (const Function* function : module.functions()) {
    for (const Value* address : function->usedSymbols()) {
      if (variableOf(address) && isArgumentOrEscapes(address)) isShared[address->symbol->id] = true;
    }
  }
  bool changed = false;
  for (Variable* variable : module.variables()) {
    changed |= variable->isUnshared == isShared[variable->id];
    variable->isUnshared = !isShared[variable->id];
  }
  return changed;
}

}  // namespace

bool inferEffects(Module& module, Context& context) {
  CallGraph graph(module);
  bool changed = false;
  for (std::vector<Function*> group : graph.bottomUp()) {
    // The body tells nothing of a definition that may replace it, nor of how it comes to return twice.
    std::erase_if(
        group, [](const Function* function) { return function->isInterposable() || function->effects.returnsTwice; });
    if (group.empty()) continue;
    std::vector<Effects> before;
    for (const Function* function : group) before.push_back(function->effects);
    inferGroup(group, graph.isRecursive(*group[0]));
    for (size_t i = 0; i < group.size(); ++i) {
      if (group[i]->effects == before[i]) continue;
      context.count("effects.function");
      changed = true;
    }
  }
  return findUnsharedVariables(module) || changed;
}

}  // namespace midend
