#include "midend/scalar/promote.h"

#include <algorithm>

#include "midend/analysis/purity.h"
#include "midend/context.h"
#include "midend/scalar/split_slots.h"
#include "midend/utils/ssa_construction.h"

namespace midend {
namespace {

using namespace ir;

/// Whether the slot is used other than by lifetime markers, and by plain loads and stores of one type.
bool isAggregate(const Value* slot) {
  std::optional<Type> type;
  for (const Use* use : slot->uses()) {
    if (isLifetimeMarker(use->user->op)) continue;
    if (!isPlainAccess(use->user) || use->index() != 0 || (type && type != accessType(use->user))) return true;
    type = accessType(use->user);
  }
  return false;
}

bool isOnlyCopied(const Value* slot) {
  for (const Use* use : slot->uses()) {
    if (!use->user->is(Op::Copy) && !isLifetimeMarker(use->user->op)) return false;
  }
  return true;
}

}  // namespace

bool promoteSlots(Function& function, Context& context) {
  if (function.slots().empty()) return false;
  std::vector<Value*> variables;
  std::vector<Value*> aggregates;
  std::partition_copy(function.slots().begin(), function.slots().end(), std::back_inserter(variables),
                      std::back_inserter(aggregates), [](const Value* slot) { return !isAggregate(slot); });
  context.count("promote.variable", variables.size());

  // Temporaries go last, so that they are cut along the fields of what they are copied to and from.
  std::stable_partition(aggregates.begin(), aggregates.end(), [](const Value* slot) { return !isOnlyCopied(slot); });
  size_t wholeVariables = variables.size();
  for (Value* slot : aggregates) {
    std::vector<Value*> pieces = splitSlot(function, slot);
    if (!pieces.empty()) context.count("promote.aggregate");
    variables.insert(variables.end(), pieces.begin(), pieces.end());
  }
  if (variables.size() > wholeVariables) function.normalize();
  promoteToValues(function, variables);
  return !variables.empty();
}

}  // namespace midend
