#include "midend/ipo/inline.h"

#include <algorithm>
#include <unordered_map>

#include "midend/analysis/call_graph.h"
#include "midend/analysis/cost.h"
#include "midend/analysis/loops.h"
#include "midend/analysis/purity.h"
#include "midend/context.h"
#include "midend/ipo/inline_call.h"
#include "support/graph/graph.h"

namespace midend {
namespace {

using namespace ir;

// Limits on the callee's cost, beyond that of the call itself.
constexpr unsigned coldLimit = 12;
constexpr unsigned plainLimit = 40;
constexpr unsigned hotLimit = 128;
constexpr unsigned constantArgumentBonus = 10;
/// A call that seldom runs has the cold limit. If it would be hot, it also gets its share of this among all the calls.
constexpr unsigned seldomHotBudget = 200;
constexpr double seldomChance = 0.125;
constexpr unsigned maxRevealedDepth = 3;
// Limits on what the caller may grow to.
constexpr unsigned maxCallerCost = 2500;
constexpr unsigned maxCallerCostForOnlyCall = 12000;
constexpr unsigned maxCallerCostForAlways = 50000;
constexpr int64_t maxFrameBytes = 1 << 17;
constexpr int64_t maxRecursiveFrameGrowth = 256;

struct CallSite {
  Value* call;
  bool isInLoop;
  bool isSeldom = false;
  unsigned depth = 0;  ///< How many inlined calls it has come in through.
};

std::vector<const Value*> functionsPassedBy(const Value* call) {
  std::vector<const Value*> functions;
  for (unsigned i = 0; i < call->argumentCount(); ++i) {
    const Value* argument = call->argument(i);
    const Function* function = argument->is(Op::Symbol) ? asFunction(argument->symbol) : nullptr;
    if (function && function->hasBody()) functions.push_back(argument);
  }
  return functions;
}

/// By block id: the chance that a block runs, if each branch is a toss-up and no loop goes round again.
std::vector<double> chancesOfRunning(const Function& function) {
  std::vector<double> chances(function.blocks().size());
  chances[0] = 1;
  for (const Block* block : function.blocks()) {
    const Value* terminator = block->terminator();
    std::vector<const Block*> ways;
    for (unsigned i = 0; i < block->successors().size(); ++i) {
      const Block* next = block->successors()[i];
      bool isUnlikely = terminator->is(Op::Branch) && terminator->hint == (i == 0 ? Hint::Unlikely : Hint::Likely);
      if (!isUnlikely && !next->terminator()->is(Op::Unreachable)) ways.push_back(next);
    }
    for (const Block* next : ways) chances[next->id] += chances[block->id] / static_cast<double>(ways.size());
  }
  return chances;
}

/// Last first, so that splitting a block at each call moves each instruction once.
std::vector<CallSite> callSitesOf(const Function& caller) {
  std::vector<CallSite> sites;
  std::optional<Loops> loops;
  std::vector<double> chances = chancesOfRunning(caller);
  for (size_t id = caller.blocks().size(); id-- > 0;) {
    for (Value* call = caller.blocks()[id]->last(); call; call = call->previous) {
      if (!call->is(Op::Call) || !call->calledFunction() || !call->calledFunction()->hasBody()) continue;
      if (!loops) loops.emplace(caller);
      sites.push_back({call, loops->depth(call->block) > 0, chances[id] < seldomChance});
    }
  }
  return sites;
}

bool callsItself(const Function& function) {
  return std::ranges::any_of(callsIn(function.blocks()),
                             [&](const Value* call) { return call->calledFunction() == &function; });
}

/// Functions that call each other, with each after its callees except where that would close a cycle.
std::vector<Function*> calleesFirst(const std::vector<Function*>& group) {
  if (group.size() == 1) return group;
  std::unordered_map<const Function*, support::Node> nodeOf;
  for (support::Node node = 0; node < group.size(); ++node) nodeOf[group[node]] = node;
  std::vector<support::Edge> edges;
  auto root = static_cast<support::Node>(group.size());
  for (support::Node node = 0; node < root; ++node) {
    edges.push_back({root, node});
    for (const Value* call : callsIn(group[node]->blocks())) {
      // A call that reports an error closes most cycles, and is not one to inline.
      auto callee = nodeOf.find(call->calledFunction());
      if (callee != nodeOf.end() && !effectsOf(call).neverReturns) edges.push_back({node, callee->second});
    }
  }
  support::DepthFirstSearch search(support::Graph(root + 1, edges), root);
  std::vector<Function*> order;
  for (size_t i = search.reversePostorder.size(); i-- > 1;) order.push_back(group[search.reversePostorder[i]]);
  return order;
}

class Inliner {
 public:
  Inliner(Module& module, Context& context)
      : module_(module), context_(context), graph_(module), summaries_(module.functions().size()) {
    for (const Function* function : module.functions()) {
      summaries_[function->id] = {costOf(*function), frameBytes(*function), needsOwnFrame(*function),
                                  function->effects.returnsTwice || function->callsReturnsTwice(),
                                  callsItself(*function)};
    }
  }

  bool run() {
    for (const std::vector<Function*>& group : graph_.bottomUp()) {
      for (Function* caller : calleesFirst(group)) inlineSmallCallees(*caller);
    }
    if (changed_) graph_ = CallGraph(module_);
    inlineOnlyCalls();
    return changed_;
  }

 private:
  struct Summary {
    unsigned cost = 0;
    int64_t frame = 0;
    bool needsOwnFrame = false;
    bool involvesSetjmp = false;
    bool callsItself = false;
  };

  bool isOnlyCalledOnce(const Function& callee) const {
    return graph_.allCallersAreKnown(callee) && graph_.callsTo(callee).size() == 1 && !graph_.isRecursive(callee);
  }

  /// Why the callee cannot go into the caller, or null.
  const char* obstacle(const Function& caller, const Function& callee, unsigned maxCost) const {
    const Summary& added = summaries_[callee.id];
    const Summary& present = summaries_[caller.id];
    if (added.callsItself) return "it is recursive";
    if (callee.signature().isVariadic) return "it is variadic";
    if (callee.isNeverInlined) return "it is marked noinline";
    if (added.involvesSetjmp) return "it returns twice, or calls a function that does";
    if (callee.isAlwaysInlined) {
      return present.cost + added.cost > maxCallerCostForAlways ? "the caller is too large" : nullptr;
    }
    if (callee.isInterposable()) return "another definition may replace it";
    if (added.needsOwnFrame) return "it needs a stack frame of its own";
    if (added.cost > coldLimit && present.cost + added.cost > maxCost) return "the caller is too large";
    bool strainsStack = graph_.isRecursive(caller) ? added.frame > maxRecursiveFrameGrowth
                                                   : added.frame > 0 && present.frame + added.frame > maxFrameBytes;
    return strainsStack ? "its arrays would make the caller's frame too large" : nullptr;
  }

  unsigned limitAt(const CallSite& site, const Function& caller) const {
    const Function& callee = *site.call->calledFunction();
    bool isHot = site.isInLoop || (graph_.isRecursive(caller) && !graph_.isRecursive(callee)) || caller.isHot;
    bool isPlain = !isHot && !callee.hasInlineHint;
    if (callee.effects.neverReturns || callee.isCold || caller.isCold || (isPlain && caller.name == "main")) {
      return coldLimit;
    }
    unsigned limit = isPlain ? plainLimit : hotLimit;
    // A cycle of calls may be most of a program, so constants earn nothing there.
    if (!isPlain || !graph_.isRecursive(callee)) {
      for (const Value* operand : site.call->operands()) limit += operand->isConstant() ? constantArgumentBonus : 0;
    }
    if (site.isSeldom) {
      size_t calls = std::max<size_t>(graph_.callsTo(callee).size(), 1);
      limit = std::min<size_t>(limit, coldLimit + (isPlain ? 0 : seldomHotBudget / calls));
    }
    return costOf(site.call) + limit;
  }

  void inlineSmallCallees(Function& caller) {
    bool grew = false;
    std::vector<CallSite> sites = callSitesOf(caller);
    for (size_t next = 0; next < sites.size(); ++next) {
      CallSite site = sites[next];
      const Function& callee = *site.call->calledFunction();
      if (callee.effects.neverReturns && graph_.isRecursive(callee)) continue;
      const char* reason = obstacle(caller, callee, maxCallerCost);
      bool isChoice = !reason && !callee.isAlwaysInlined;
      if (isChoice && !caller.isAlwaysInlined && isOnlyCalledOnce(callee) && summaries_[callee.id].cost > coldLimit) {
        continue;
      }
      if (isChoice && summaries_[callee.id].cost > limitAt(site, caller)) reason = "it is too large";
      if (reason) {
        if (context_.remarks) context_.remark(site.call->location, "did not inline '" + callee.name + "': " + reason);
        continue;
      }
      std::vector<const Value*> passedFunctions = functionsPassedBy(site.call);
      for (Value* call : perform(site.call, "inline.small")) {
        // The callee called its argument, which now has a name.
        bool isRevealed = std::ranges::count(passedFunctions, call->operand(0)) > 0 && call->calledFunction();
        if (isRevealed && site.depth < maxRevealedDepth) sites.push_back({call, true, false, site.depth + 1});
      }
      grew = true;
    }
    if (grew) caller.normalize();
    summaries_[caller.id].cost = costOf(caller);
    summaries_[caller.id].callsItself = callsItself(caller);
  }

  void inlineOnlyCalls() {
    std::vector<bool> isGone(summaries_.size());
    for (size_t i = graph_.bottomUp().size(); i-- > 0;) {
      for (const Function* caller : graph_.bottomUp()[i]) {
        bool isNeverCalled = graph_.allCallersAreKnown(*caller) && graph_.callsTo(*caller).empty();
        if (!isGone[caller->id] && !isNeverCalled) inlineOnlyCallsInto(*caller, isGone);
      }
    }
  }

  /// Looks through the caller, and through each body as it comes in.
  void inlineOnlyCallsInto(const Function& caller, std::vector<bool>& isGone) {
    for (std::vector<Value*> pending = callsIn(caller.blocks()); !pending.empty();) {
      Value* call = pending.back();
      pending.pop_back();
      const Function* callee = call->calledFunction();
      if (!callee || !callee->hasBody() || !isOnlyCalledOnce(*callee) || isGone[callee->id] ||
          obstacle(caller, *callee, maxCallerCostForOnlyCall)) {
        continue;
      }
      std::vector<Value*> brought = perform(call, "inline.only-call");
      pending.insert(pending.end(), brought.begin(), brought.end());
      isGone[callee->id] = true;
    }
  }

  std::vector<Value*> perform(Value* call, std::string_view statistic) {
    const Function& callee = *call->calledFunction();
    Summary& present = summaries_[callerOf(call).id];
    const Summary& added = summaries_[callee.id];
    present.cost += added.cost;
    present.frame += added.frame;
    present.needsOwnFrame |= added.needsOwnFrame;
    context_.count(statistic);
    if (context_.remarks) context_.remark(call->location, "inlined '" + callee.name + "'");
    changed_ = true;
    return inlineCall(call, callee);
  }

  Module& module_;
  Context& context_;
  CallGraph graph_;
  std::vector<Summary> summaries_;  ///< By function.
  bool changed_ = false;
};

}  // namespace

bool inlineFunctions(Module& module, Context& context) {
  return Inliner(module, context).run();
}

}  // namespace midend
