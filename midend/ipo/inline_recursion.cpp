#include "midend/ipo/inline_recursion.h"

#include "midend/analysis/call_graph.h"
#include "midend/analysis/purity.h"
#include "midend/context.h"
#include "midend/ipo/inline_call.h"
#include "midend/utils/clone.h"

namespace midend {
namespace {

using namespace ir;

constexpr unsigned maxLevels = 3;
constexpr unsigned maxGrownCost = 180;

std::vector<Value*> selfCalls(const Function& function) {
  std::vector<Value*> calls = callsIn(function.blocks());
  std::erase_if(calls, [&](const Value* call) { return call->calledFunction() != &function; });
  return calls;
}

}  // namespace

bool inlineRecursion(Module& module, Context& context) {
  std::vector<Function*> originals = module.functions();
  for (Function* function : originals) {
    std::vector<Value*> calls = selfCalls(*function);
    if (calls.empty() || !function->slots().empty() || function->signature().isVariadic) continue;
    unsigned bodyCost = costOf(*function);
    size_t cost = bodyCost;
    const Function* body = nullptr;
    for (unsigned level = 0; level < maxLevels && (cost += calls.size() * bodyCost) <= maxGrownCost; ++level) {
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
