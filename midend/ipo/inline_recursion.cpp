#include "midend/ipo/inline_recursion.h"

#include <algorithm>

#include "midend/analysis/call_graph.h"
#include "midend/analysis/cost.h"
#include "midend/analysis/loops.h"
#include "midend/analysis/purity.h"
#include "midend/context.h"
#include "midend/ipo/inline_call.h"
#include "midend/ir/module.h"
#include "midend/utils/clone.h"

namespace midend {
namespace {

using namespace ir;

constexpr unsigned maxLevels = 3;
constexpr unsigned maxGrownCost = 180;

std::vector<Value*> selfCalls(const Function& function) {
  auto namesItself = [&](const Value* address) { return address->symbol == &function; };
  if (std::ranges::none_of(function.usedSymbols(), namesItself)) return {};
  std::vector<Value*> calls = callsIn(function.blocks());
  std::erase_if(calls, [&](const Value* call) { return call->calledFunction() != &function; });
  return calls;
}

/// A level that runs a loop of its own spends its time there, and copies of it would only crowd the registers.
bool hasWorkLoop(const Function& function, std::span<Value* const> calls) {
  Loops loops(function);
  return std::ranges::any_of(loops.innerFirst(), [&](const Loop* loop) {
    return std::ranges::none_of(calls, [&](const Value* call) { return loop->defines(call); });
  });
}

}  // namespace

bool inlineRecursion(Module& module, Context& context) {
  std::vector<Function*> originals = module.functions();
  for (Function* function : originals) {
    std::vector<Value*> calls = selfCalls(*function);
    if (calls.empty() || !function->slots().empty() || function->signature().isVariadic) continue;
    if (function->effects.neverReturns) continue;
    if (function->isInterposable() || function->isNeverInlined || needsOwnFrame(*function)) continue;
    if (hasWorkLoop(*function, calls)) continue;
    unsigned bodyCost = costOf(*function);
    size_t cost = bodyCost;
    const Function* body = nullptr;
    for (unsigned level = 0; level < maxLevels; ++level) {
      cost += calls.size() * bodyCost;
      if (cost > maxGrownCost) break;
      if (!body) body = cloneFunction(*function, "body");
      for (Value* call : calls) inlineCall(call, *body);
      context.count("inline-recursion.call", calls.size());
      calls = selfCalls(*function);
    }
    if (body) context.remark(function->location, "inlined '" + function->name + "' into itself");
  }
  if (module.functions().size() == originals.size()) return false;
  std::vector<bool> isSpareBody(originals.size(), false);
  isSpareBody.resize(module.functions().size(), true);
  module.removeSymbols(isSpareBody, std::vector<bool>(module.variables().size(), false));
  return true;
}

}  // namespace midend
