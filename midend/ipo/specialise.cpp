#include "midend/ipo/specialise.h"

#include <algorithm>
#include <map>

#include "midend/analysis/call_graph.h"
#include "midend/analysis/cost.h"
#include "midend/analysis/loops.h"
#include "midend/analysis/purity.h"
#include "midend/context.h"
#include "midend/utils/clone.h"

namespace midend {
namespace {

using namespace ir;

constexpr unsigned minCost = 20;
constexpr unsigned maxCost = 400;
constexpr size_t maxCopies = 3;

bool gainsFromConstant(const Value* parameter, const Loops& loops) {
  for (const Use* use : parameter->uses()) {
    const Value* user = use->user;
    if ((isDivision(user->op) && use->index() == 1) || (user->is(Op::Call) && use->index() == 0)) return true;
    bool isModeTest = user->is(Op::Switch) || (user->is(Op::ICmp) && user->operand(1)->isConstant());
    if (isModeTest && loops.depth(user->block) > 0) return true;
  }
  return false;
}

/// The parameters worth knowing, which recursion leaves as they are.
std::vector<unsigned> valuableParameters(const Function& function, std::span<Value* const> calls) {
  Loops loops(function);
  std::vector<unsigned> positions;
  for (const Value* parameter : function.parameters()) {
    auto position = parameter->position();
    auto changesIt = [&](const Value* call) {
      return &callerOf(call) == &function && call->argument(position) != parameter;
    };
    if (gainsFromConstant(parameter, loops) && std::ranges::none_of(calls, changesIt)) positions.push_back(position);
  }
  return positions;
}

/// Names the constants that a call passes at those positions. Empty if there is none.
std::string keyOf(const Value* call, std::span<const unsigned> positions) {
  std::string key;
  for (unsigned position : positions) {
    const Value* argument = call->argument(position);
    if (argument->isConstant()) key += std::to_string(position) + '=' + std::to_string(argument->bits()) + ' ';
    if (argument->is(Op::Symbol)) key += std::to_string(position) + '@' + argument->symbol->name + ' ';
  }
  return key;
}

unsigned specialise(Function& function, const CallGraph& graph, Context& context) {
  std::vector<unsigned> positions = valuableParameters(function, graph.callsTo(function));
  std::map<std::string, std::vector<Value*>> callsByKey;
  for (Value* call : graph.callsTo(function)) {
    if (&callerOf(call) != &function) callsByKey[keyOf(call, positions)].push_back(call);
  }
  if (callsByKey.size() == 1 && graph.allCallersAreKnown(function)) return 0;
  callsByKey.erase("");
  if (callsByKey.size() > maxCopies) return 0;
  for (const auto& [key, calls] : callsByKey) {
    Function* copy = cloneFunction(function, "for");
    for (Value* call : calls) call->setOperand(0, callerOf(call).addressOf(copy));
    for (Use* use : copy->addressOf(&function)->uses()) {
      if (use->user->is(Op::Call) && use->index() == 0) use->set(copy->addressOf(copy));
    }
    context.remark(calls[0]->location, "made a copy of '" + function.name + "' for these constant arguments");
  }
  return static_cast<unsigned>(callsByKey.size());
}

}  // namespace

bool specialiseFunctions(Module& module, Context& context) {
  CallGraph graph(module);
  unsigned copies = 0;
  for (const std::vector<Function*>& group : graph.bottomUp()) {
    Function& function = *group[0];
    if (group.size() > 1 || function.signature().isVariadic || !function.hasFinalDefinition() ||
        !function.section.empty() || graph.callsTo(function).empty()) {
      continue;
    }
    unsigned cost = costOf(function);
    if (cost <= maxCost && (cost >= minCost || graph.isRecursive(function))) {
      copies += specialise(function, graph, context);
    }
  }
  context.count("specialise.copy", copies);
  return copies > 0;
}

}  // namespace midend
