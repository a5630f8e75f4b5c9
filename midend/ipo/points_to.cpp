#include "midend/ipo/points_to.h"

#include <algorithm>
#include <functional>
#include <unordered_map>
#include <utility>

#include "midend/analysis/alias.h"
#include "midend/analysis/call_graph.h"
#include "midend/analysis/objects.h"
#include "midend/context.h"

namespace midend {
namespace {

using namespace ir;

constexpr size_t maxObjects = 16;
constexpr size_t maxComparedPointers = 16;

template <typename Item, typename Key>
void addSorted(std::vector<Item>& items, Item item, Key key) {
  auto place = std::ranges::lower_bound(items, std::invoke(key, item), {}, key);
  if (place == items.end() || *place != item) items.insert(place, item);
}

void forgetObjects(ParameterFacts& facts) {
  facts.isKnown = false;
  facts.variables.clear();
  facts.slots.clear();
}

std::vector<unsigned> pointerParameters(const Function& function) {
  std::vector<unsigned> positions;
  for (const Value* parameter : function.parameters()) {
    if (parameter->type == ptr) positions.push_back(parameter->position());
  }
  return positions;
}

class PointsTo {
 public:
  explicit PointsTo(const Module& module) : graph_(module) {}

  bool run(Context& context) {
    bool changed = false;
    for (size_t i = graph_.bottomUp().size(); i-- > 0;) {
      std::vector<Function*> group = graph_.bottomUp()[i];
      std::erase_if(group, [&](const Function* function) { return !graph_.allCallersAreKnown(*function); });
      std::vector<std::vector<ParameterFacts>> before;
      for (const Function* function : group) before.push_back(function->parameterFacts);
      inferGroup(group);
      for (size_t member = 0; member < group.size(); ++member) {
        if (group[member]->parameterFacts == before[member]) continue;
        context.count("points-to.function");
        changed = true;
      }
    }
    return changed;
  }

 private:
  /// Starts from the best case, and gives up what some call contradicts.
  void inferGroup(std::span<Function* const> group) {
    for (Function* function : group) {
      std::vector<unsigned> pointers = pointerParameters(*function);
      for (unsigned position : pointers) {
        ParameterFacts& facts = function->parameterFacts[position];
        bool isCopy = function->signature().parameters[position].passing == Passing::StackCopy;
        facts.isDistinct = pointers.size() > 1 && pointers.size() <= maxComparedPointers;
        forgetObjects(facts);
        facts.isKnown = !isCopy;
      }
    }
    for (bool weakened = true; weakened;) {
      weakened = false;
      for (Function* function : group) {
        std::vector<unsigned> pointers = pointerParameters(*function);
        for (const Value* call : graph_.callsTo(*function)) {
          for (unsigned position : pointers) {
            weakened |= weaken(function->parameterFacts[position], call, position, pointers);
          }
        }
      }
    }
  }

  bool weaken(ParameterFacts& facts, const Value* call, unsigned position, std::span<const unsigned> pointers) {
    ParameterFacts result = facts;
    AliasAnalysis& alias = aliasIn_.try_emplace(&callerOf(call), callerOf(call)).first->second;
    Value* argument = call->argument(position);
    if (result.isKnown) addObject(result, alias.objectOf(argument), callerOf(call));
    auto mayShare = [&](unsigned other) {
      return other != position && alias.mayShareObject(argument, call->argument(other));
    };
    if (result.isDistinct && std::ranges::any_of(pointers, mayShare)) result.isDistinct = false;
    return std::exchange(facts, result) != result;
  }

  void addObject(ParameterFacts& facts, const Value* object, const Function& caller) {
    if (Variable* variable = variableOf(object)) {
      addSorted(facts.variables, variable, &Variable::id);
    } else if (object && object->is(Op::Slot)) {
      auto number = static_cast<uint32_t>(slotNumbers_.size());
      addSorted(facts.slots, slotNumbers_.try_emplace(object, number).first->second, std::identity());
    } else if (object && object->is(Op::Param) && graph_.allCallersAreKnown(caller)) {
      const ParameterFacts& passed = caller.parameterFacts[object->position()];
      facts.isKnown = passed.isKnown;
      for (Variable* variable : passed.variables) addSorted(facts.variables, variable, &Variable::id);
      for (uint32_t slot : passed.slots) addSorted(facts.slots, slot, std::identity());
    } else {
      facts.isKnown = false;
    }
    if (!facts.isKnown || facts.variables.size() + facts.slots.size() > maxObjects) forgetObjects(facts);
  }

  CallGraph graph_;
  std::unordered_map<const Value*, uint32_t> slotNumbers_;
  std::unordered_map<const Function*, AliasAnalysis> aliasIn_;
};

}  // namespace

bool inferPointsTo(Module& module, Context& context) {
  return PointsTo(module).run(context);
}

}  // namespace midend
