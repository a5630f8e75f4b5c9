#include "midend/ipo/arguments.h"

#include <algorithm>

#include "midend/analysis/call_graph.h"
#include "midend/context.h"
#include "midend/ipo/effects.h"
#include "midend/utils/clone.h"

namespace midend {
namespace {

using namespace ir;

/// The constant or symbol that every call passes, apart from recursive ones that pass the parameter on.
Value* commonArgument(Function& function, Value* parameter, std::span<Value* const> calls) {
  Cloner intoCallee(function);
  Value* common = nullptr;
  for (const Value* call : calls) {
    Value* argument = call->argument(parameter->position());
    if (argument == parameter) continue;
    if (!argument->isConstant() && !argument->is(Op::Symbol)) return nullptr;
    if (common && common != intoCallee[argument]) return nullptr;
    common = intoCallee[argument];
  }
  return common;
}

bool isOnlyPassedToItself(const Function& function, const Value* parameter) {
  for (const Use* use : parameter->uses()) {
    const Value* user = use->user;
    if (!user->is(Op::Call) || user->calledFunction() != &function || use->index() != parameter->position() + 1) {
      return false;
    }
  }
  return true;
}

void changeSignature(Function& function, std::span<const unsigned> kept, bool keepsResult,
                     std::span<Value* const> calls) {
  Signature signature;
  if (keepsResult) signature.results = function.signature().results;
  for (unsigned position : kept) signature.parameters.push_back(function.signature().parameters[position]);
  function.keepParameters(function.module.keep(std::move(signature)), kept);
  for (Value* call : calls) {
    std::vector<Value*> arguments;
    for (unsigned position : kept) arguments.push_back(call->argument(position));
    call->replaceWith(Builder(call).call(&function, arguments));
  }
  if (keepsResult) return;
  function.resultRange = {};
  for (Block* block : function.blocks()) {
    if (!block->terminator()->is(Op::Return)) continue;
    Builder builder(block, block->terminator()->location);
    block->terminator()->erase();
    builder.returnValues({});
  }
}

bool optimise(Function& function, std::span<Value* const> calls, Context& context) {
  std::vector<unsigned> kept;
  for (Value* parameter : function.parameters()) {
    bool isPlain = function.signature().parameters[parameter->position()].passing == Passing::Value;
    if (Value* common = isPlain ? commonArgument(function, parameter, calls) : nullptr) {
      parameter->replaceAllUsesWith(common);
      context.count("arguments.constant");
    } else if (isPlain && isOnlyPassedToItself(function, parameter)) {
      context.count("arguments.unused");
    } else {
      kept.push_back(parameter->position());
    }
  }
  bool dropsResult = !function.signature().results.empty() && std::ranges::none_of(calls, &Value::isUsed);
  if (dropsResult) context.count("arguments.result");
  if (kept.size() == function.parameters().size() && !dropsResult) return false;
  changeSignature(function, kept, !dropsResult, calls);
  return true;
}

}  // namespace

bool optimiseArguments(Module& module, Context& context) {
  CallGraph graph(module);
  bool changed = false;
  for (size_t i = graph.bottomUp().size(); i-- > 0;) {
    for (Function* function : graph.bottomUp()[i]) {
      if (!graph.allCallersAreKnown(*function) || function->signature().isVariadic ||
          graph.callsTo(*function).empty()) {
        continue;
      }
      changed |= optimise(*function, graph.callsTo(*function), context);
    }
  }
  if (!changed) return false;
  for (Function* function : module.functions()) function->normalize();
  inferEffects(module, context);
  return true;
}

}  // namespace midend
