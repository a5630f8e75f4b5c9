#include "midend/scalar/promote.h"

#include <algorithm>

#include "midend/analysis/purity.h"
#include "midend/analysis/value_table.h"
#include "midend/context.h"
#include "midend/scalar/split_slots.h"
#include "midend/utils/ssa_construction.h"

namespace midend {
namespace {

using namespace ir;

/// Whether each slot is used other than by plain loads and stores of one type. One walk in program order is kinder to
/// the cache than one along the uses of each slot.
ValueTable<uint8_t> findAggregates(const Function& function) {
  ValueTable<uint8_t> isAggregate(function);
  for (const Block* block : function.blocks()) {
    for (const Value* user : block->instructions()) {
      for (unsigned index = 0; index < user->operandCount(); ++index) {
        const Value* slot = user->operand(index);
        if (!slot->is(Op::Slot) || isAggregate[slot]) continue;
        isAggregate[slot] = !isPlainAccess(user) || index != 0 || accessType(user) != accessType(slot->firstUser());
      }
    }
  }
  return isAggregate;
}

bool isOnlyCopied(const Value* slot) {
  for (const Use* use : slot->uses()) {
    if (!use->user->is(Op::Copy)) return false;
  }
  return true;
}

}  // namespace

bool promoteSlots(Function& function, Context& context) {
  if (function.slots().empty()) return false;
  ValueTable<uint8_t> isAggregate = findAggregates(function);
  std::vector<Value*> variables;
  std::vector<Value*> aggregates;
  std::partition_copy(function.slots().begin(), function.slots().end(), std::back_inserter(variables),
                      std::back_inserter(aggregates), [&](const Value* slot) { return !isAggregate[slot]; });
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
