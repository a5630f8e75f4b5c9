#include "midend/analysis/call_graph.h"

#include <algorithm>

#include "support/graph/graph.h"

namespace midend {

using namespace ir;

CallGraph::CallGraph(const Module& module) : nodes_(module.functions().size()) {
  for (const Function* function : module.functions()) scan(*function);
  for (const Variable* variable : module.variables()) {
    for (const DataChunk& chunk : variable->data) {
      if (chunk.target && chunk.target->isFunction) nodes_[chunk.target->id].isAddressTaken = true;
    }
  }
  bool isWholeProgram = module.sysy || module.options.isWholeProgram;
  for (Function* function : module.functions()) {
    Node& node = nodes_[function->id];
    node.isOpen = node.isAddressTaken || !function->isPrivate();
    if (isWholeProgram && function->name == "main" && function->hasBody() && !function->isKept &&
        !function->isAliased && !function->constructorPriority && !function->destructorPriority &&
        !node.isAddressTaken && node.calls.empty()) {
      main_ = function;
    }
  }
  findGroups(module);
  findRoots();
}

void CallGraph::scan(const Function& function) {
  for (const Value* address : function.usedSymbols()) {
    if (!address->symbol->isFunction) continue;
    Node& node = nodes_[address->symbol->id];
    for (const Use* use : address->uses()) {
      if (use->user->is(Op::Call) && use->index() == 0 && use->user->calledFunction()) {
        node.calls.push_back(use->user);
      } else {
        node.isAddressTaken = true;
      }
    }
  }
}

void CallGraph::findGroups(const Module& module) {
  // Defined functions are numbered apart from declared ones, since the text form lists the declared ones first.
  std::vector<Function*> defined;
  std::vector<support::Node> numberOf(nodes_.size());
  for (Function* function : module.functions()) {
    numberOf[function->id] = static_cast<support::Node>(defined.size());
    if (function->hasBody()) defined.push_back(function);
  }
  std::vector<support::Edge> edges;
  for (const Function* callee : defined) {
    for (const Value* call : callsTo(*callee)) {
      edges.push_back({numberOf[callerOf(call).id], numberOf[callee->id]});
      if (&callerOf(call) == callee) nodes_[callee->id].isRecursive = true;
    }
  }
  support::Graph graph(static_cast<uint32_t>(defined.size()), edges);
  for (const std::vector<support::Node>& component : support::stronglyConnectedComponents(graph)) {
    std::vector<Function*>& group = groups_.emplace_back();
    for (support::Node node : component) {
      group.push_back(defined[node]);
      if (component.size() > 1) nodes_[defined[node]->id].isRecursive = true;
    }
  }
}

void CallGraph::findRoots() {
  auto hasOtherRoot = [&](const Function* function) {
    return (nodes_[function->id].isOpen && function != main_) ||
           std::ranges::any_of(callsTo(*function), [&](const Value* call) { return !belongsToMain(callerOf(call)); });
  };
  for (size_t i = groups_.size(); i-- > 0;) {
    if (!std::ranges::any_of(groups_[i], hasOtherRoot)) continue;
    for (const Function* function : groups_[i]) nodes_[function->id].hasOtherRoot = true;
  }
}

std::vector<Value*> callsIn(std::span<Block* const> blocks) {
  std::vector<Value*> calls;
  for (const Block* block : blocks) {
    for (Value* instruction : block->instructions()) {
      if (instruction->is(Op::Call)) calls.push_back(instruction);
    }
  }
  return calls;
}

}  // namespace midend
