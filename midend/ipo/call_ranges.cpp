#include "midend/ipo/call_ranges.h"

#include <algorithm>

#include "midend/analysis/call_graph.h"
#include "midend/analysis/ranges.h"
#include "midend/context.h"

namespace midend {
namespace {

using namespace ir;

/// Grows `guess` to hold `seen`, in few steps: a bound that has to move goes to 0 or to no limit.
bool widen(Range& guess, Range seen) {
  if (seen.isEmpty() || isWithin(seen, guess)) return false;
  if (seen.min < guess.min) guess.min = seen.min >= 0 ? 0 : INT64_MIN;
  if (seen.max > guess.max) guess.max = INT64_MAX;
  return true;
}

Range tidy(Range range, Type type) {
  return range.isEmpty() || isWithin(fullRange(type), range) ? Range() : intersect(range, fullRange(type));
}

bool returnsInteger(const Function& function) {
  return function.signature().results.size() == 1 && function.signature().results[0].isInteger();
}

Range returnedRange(const Function& function, const Ranges& ranges) {
  Range range = emptyRange;
  for (const Block* block : function.blocks()) {
    if (block->terminator()->is(Op::Return)) range = unite(range, ranges.at(block->terminator()->operand(0), block));
  }
  return range;
}

class CallRanges {
 public:
  explicit CallRanges(const Module& module) : graph_(module), passed_(module.functions().size()) {}

  void run() {
    for (size_t i = graph_.bottomUp().size(); i-- > 0;) {
      const std::vector<Function*>& group = graph_.bottomUp()[i];
      if (group.size() == 1 && graph_.allCallersAreKnown(*group[0])) inferParameters(*group[0]);
      for (const Function* function : group) recordArguments(*function);
    }
    for (const std::vector<Function*>& group : graph_.bottomUp()) {
      if (group.size() == 1 && returnsInteger(*group[0]) && !group[0]->isInterposable() &&
          !group[0]->effects.returnsTwice && !graph_.callsTo(*group[0]).empty()) {
        inferResult(*group[0]);
      }
    }
  }

 private:
  /// Adds what the function passes to what is known of each callee's arguments.
  void recordArguments(const Function& function) {
    std::optional<Ranges> ranges;
    for (const Block* block : function.blocks()) {
      for (const Value* call : block->instructions()) {
        const Function* callee = call->is(Op::Call) ? call->calledFunction() : nullptr;
        if (!callee || !graph_.allCallersAreKnown(*callee)) continue;
        std::vector<Range>& passed = passed_[callee->id];
        passed.resize(callee->parameters().size(), emptyRange);
        for (unsigned i = 0; i < passed.size(); ++i) {
          if (!call->argument(i)->type.isInteger()) continue;
          if (!ranges) ranges.emplace(function, Dominators(function));
          passed[i] = unite(passed[i], ranges->at(call->argument(i), block));
        }
      }
    }
  }

  void inferParameters(Function& function) {
    const std::vector<Range>& passed = passed_[function.id];
    for (size_t i = 0; i < passed.size(); ++i) {
      function.parameterFacts[i].range = passed[i].isEmpty() ? Range() : passed[i];
    }
    for (bool grew = graph_.isRecursive(function); grew;) {
      recordArguments(function);
      grew = false;
      for (size_t i = 0; i < passed.size(); ++i) grew |= widen(function.parameterFacts[i].range, passed[i]);
    }
    for (const Value* parameter : function.parameters()) {
      Range& range = function.parameterFacts[parameter->position()].range;
      range = tidy(range, parameter->type);
    }
  }

  void inferResult(Function& function) const {
    Dominators dominators(function);
    if (graph_.isRecursive(function)) {
      function.resultRange = {0, 0};
      while (widen(function.resultRange, returnedRange(function, Ranges(function, dominators)))) {
      }
    }
    function.resultRange = tidy(returnedRange(function, Ranges(function, dominators)), function.signature().results[0]);
  }

  CallGraph graph_;
  std::vector<std::vector<Range>> passed_;  ///< By function and parameter.
};

std::vector<Range> allRanges(const Module& module) {
  std::vector<Range> ranges;
  for (const Function* function : module.functions()) {
    ranges.push_back(function->resultRange);
    for (const ParameterFacts& facts : function->parameterFacts) ranges.push_back(facts.range);
  }
  return ranges;
}

}  // namespace

bool inferCallRanges(Module& module, Context& context) {
  std::vector<Range> before = allRanges(module);
  CallRanges(module).run();
  std::vector<Range> after = allRanges(module);
  for (size_t i = 0; i < before.size(); ++i) context.count("call-ranges.range", before[i] != after[i] ? 1 : 0);
  return before != after;
}

}  // namespace midend
