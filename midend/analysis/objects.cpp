#include "midend/analysis/objects.h"

#include <algorithm>
#include <array>
#include <unordered_set>

#include "midend/analysis/purity.h"

namespace midend {
namespace {

using namespace ir;

constexpr size_t maxMerges = 24;
constexpr unsigned maxAddressSteps = 64;

class ObjectSearch {
 public:
  /// False if the pointer leads to a second object, or a limit is reached.
  bool visit(Value* pointer) {
    for (unsigned steps = 0; pointer->is(Op::Address); ++steps) {
      if (steps == maxAddressSteps) return false;
      pointer = pointer->operand(0);
    }
    if (!pointer->is(Op::Phi) && !pointer->is(Op::Select)) {
      if (!object) object = pointer;
      return object == pointer;
    }
    if (std::find(merges_.begin(), merges_.begin() + mergeCount_, pointer) != merges_.begin() + mergeCount_) {
      return true;
    }
    if (mergeCount_ == maxMerges || pointer->operandCount() > maxMerges) return false;
    merges_[mergeCount_++] = pointer;
    for (unsigned i = pointer->is(Op::Select) ? 1 : 0; i < pointer->operandCount(); ++i) {
      if (!visit(pointer->operand(i))) return false;
    }
    return true;
  }

  Value* object = nullptr;

 private:
  std::array<Value*, maxMerges> merges_;
  size_t mergeCount_ = 0;
};

bool onlyReadsArguments(const Value* instruction) {
  if (!instruction->is(Op::Call)) return false;
  const Effects& effects = effectsOf(instruction);
  return !effects.keepsPointers && !effects.writes.anything && !effects.writes.arguments;
}

}  // namespace

Value* underlyingObject(Value* pointer) {
  ObjectSearch search;
  return search.visit(pointer) ? search.object : nullptr;
}

BaseAndOffset stripOffsets(Value* pointer) {
  uint64_t offset = 0;
  for (unsigned steps = 0; steps < maxAddressSteps && pointer->is(Op::Address) && pointer->indexCount() == 0; ++steps) {
    offset += static_cast<uint64_t>(pointer->offset());
    pointer = pointer->operand(0);
  }
  return {pointer, static_cast<int64_t>(offset)};
}

PointerUses usesOfPointer(const Value* pointer) {
  PointerUses uses;
  for (std::vector<const Value*> pending{pointer}; !pending.empty();) {
    const Value* derived = pending.back();
    pending.pop_back();
    for (const Use* use : derived->uses()) {
      Value* user = use->user;
      bool isRead = (user->is(Op::Load) || user->is(Op::Copy)) && user->access.isPlain();
      if (user->is(Op::Address)) {
        pending.push_back(user);
      } else if (isLifetimeMarker(user->op)) {
        uses.markers.push_back(user);
      } else if (isPlainWrite(user) && use->index() == 0) {
        uses.writes.push_back(user);
      } else if (isRead || onlyReadsArguments(user)) {
        uses.reads.push_back(user);
      } else {
        uses.isPassedOn = true;
      }
    }
  }
  return uses;
}

bool isAlwaysValid(Value* pointer, int64_t bytes) {
  auto [base, offset] = stripOffsets(pointer);
  return offset >= 0 && offset <= objectSize(base) - bytes;
}

bool isAllocation(const Value* object) {
  return object && (object->is(Op::StackAllocate) || (object->is(Op::Call) && effectsOf(object).returnsFreshMemory));
}

bool hasLifetimeMarkers(const Value* slot) {
  for (const Use* use : slot->uses()) {
    if (use->user->is(Op::LifetimeStart)) return true;
  }
  return false;
}

bool isAliveAt(const Value* slot, const Value* instruction) {
  constexpr unsigned maxSearched = 2000;
  unsigned searched = 0;
  // Every path backwards must meet a start before an end or the entry.
  std::unordered_set<const Block*> seen;
  for (std::vector<const Value*> pending{instruction}; !pending.empty();) {
    const Value* at = pending.back();
    pending.pop_back();
    if (++searched > maxSearched) return false;
    if (isLifetimeMarker(at->op) && at->operand(0) == slot) {
      if (at->is(Op::LifetimeEnd)) return false;
    } else if (at->previous) {
      pending.push_back(at->previous);
    } else if (at->block->predecessors().empty()) {
      return false;
    } else {
      for (const Block* from : at->block->predecessors()) {
        if (seen.insert(from).second) pending.push_back(from->last());
      }
    }
  }
  return true;
}

int64_t objectSize(const Value* object) {
  if (object && object->is(Op::Slot)) return object->slotBytes();
  const Variable* variable = variableOf(object);
  return variable && variable->hasFinalDefinition() ? variable->size : 0;
}

}  // namespace midend
