#include "midend/analysis/alias.h"

#include <algorithm>
#include <unordered_set>

#include "midend/analysis/objects.h"
#include "midend/analysis/purity.h"
#include "midend/ir/module.h"

namespace midend {
namespace {

using namespace ir;

constexpr unsigned maxAddressSteps = 8;

int64_t constantSize(const Value* size) {
  return size->isConstant() && size->bits() >= 0 && size->bits() <= INT32_MAX ? size->bits()
                                                                              : MemoryRange::unknownBytes;
}

/// Whether each step of an index passes over all that the later indices and the access can reach.
bool dimensionsNest(const Value* address, int64_t bytes) {
  for (unsigned i = address->indexCount(); i-- > 0;) {
    const Dimension& dimension = address->dimension(i);
    if (dimension.stride < bytes || dimension.stride > INT32_MAX) return false;
    if (i == 0) break;  // No index steps over the outermost dimension, so its extent may be anything.
    if (dimension.extent == 0 || dimension.extent > INT32_MAX) return false;
    bytes = dimension.stride * dimension.extent;
  }
  return true;
}

bool differInASubscript(const Value* a, const Value* b) {
  for (unsigned i = 0; i < a->indexCount(); ++i) {
    Linear first = Linear::of(a->index(i), i32);
    Linear second = Linear::of(b->index(i), i32);
    if (first.hasSameTerms(second) && first.constant() != second.constant()) return true;
  }
  return false;
}

template <typename Item>
bool intersect(const std::vector<Item>& a, const std::vector<Item>& b) {
  return std::ranges::find_first_of(a, b) != a.end();
}

/// Where an object came from. A Local is made while the function runs.
enum class Origin : uint8_t { Symbol, Local, Parameter, Unknown };

Origin originOf(const Value* object) {
  if (object->is(Op::Symbol)) return Origin::Symbol;
  if (object->is(Op::Slot) || isAllocation(object)) return Origin::Local;
  return object->is(Op::Param) ? Origin::Parameter : Origin::Unknown;
}

bool useLetsEscape(const Use& use) {
  const Value* user = use.user;
  switch (user->op) {
    case Op::Load:
    case Op::LoadInterleaved:
    case Op::StoreInterleaved:
    case Op::Fill:
    case Op::Copy:
    case Op::VaStart:
    case Op::LifetimeStart:
    case Op::LifetimeEnd:
    case Op::Prefetch:
    case Op::PrefetchForWrite:
    case Op::ICmp: return false;
    case Op::Store: return use.index() == 1;
    case Op::Call: return effectsOf(user).keepsPointers;
    default: return true;
  }
}

}  // namespace

MemoryRange rangeOf(const Value* access) {
  Value* pointer = access->operand(0);
  switch (access->op) {
    case Op::Load:
    case Op::Store: return {pointer, accessType(access).bytes()};
    case Op::LoadInterleaved: return {pointer, access->type.bytes() * int64_t{access->fieldCount()}};
    case Op::StoreInterleaved:
      return {pointer, int64_t{access->operand(1)->type.bytes()} * (access->operandCount() - 1)};
    case Op::Fill:
    case Op::Copy: return {pointer, constantSize(access->operand(2))};
    default: return {pointer};
  }
}

MemoryRange sourceOf(const Value* copy) {
  return {copy->operand(1), constantSize(copy->operand(2))};
}

FlatAddress flatten(Value* pointer) {
  FlatAddress flat{pointer, Linear(i32)};
  for (unsigned steps = 0; steps < maxAddressSteps && flat.base->is(Op::Address); ++steps) {
    const Value* address = flat.base;
    Linear offset = flat.offset;
    offset.addConstant(address->offset());
    for (unsigned i = 0; i < address->indexCount(); ++i) {
      if (!offset.add(Linear::of(address->index(i), i32), address->dimension(i).stride)) return flat;
    }
    flat = {address->operand(0), offset};
  }
  return flat;
}

bool haveSameShape(const Value* a, int64_t bytesOfA, const Value* b, int64_t bytesOfB) {
  if (!a->is(Op::Address) || !b->is(Op::Address) || a->operand(0) != b->operand(0) || a->offset() != b->offset() ||
      a->indexCount() != b->indexCount()) {
    return false;
  }
  for (unsigned i = 0; i < a->indexCount(); ++i) {
    if (a->dimension(i).stride != b->dimension(i).stride) return false;
  }
  return dimensionsNest(a, bytesOfA) && dimensionsNest(b, bytesOfB);
}

bool mayEscape(const Value* pointer) {
  std::vector<const Value*> pending{pointer};
  std::unordered_set<const Value*> merges;
  while (!pending.empty()) {
    const Value* derived = pending.back();
    pending.pop_back();
    for (const Use* use : derived->uses()) {
      const Value* user = use->user;
      if (user->is(Op::Phi) || user->is(Op::Select)) {
        if (merges.insert(user).second) pending.push_back(user);
      } else if (user->is(Op::Address)) {
        pending.push_back(user);
      } else if (useLetsEscape(*use)) {
        return true;
      }
    }
  }
  return false;
}

AliasAnalysis::Summary& AliasAnalysis::summary(Value* pointer) {
  Summary*& entry = summaryOf_[pointer];
  if (!entry) entry = &summaries_.emplace_back(Summary{underlyingObject(pointer), flatten(pointer)});
  return *entry;
}

bool AliasAnalysis::escapes(Value* object) {
  std::optional<bool>& known = summary(object).escapes;
  // When setjmp returns again, the function sees its memory as some later call left it.
  if (!known) known = mayEscape(object) || (!object->is(Op::Param) && returnsTwice_);
  return *known;
}

bool AliasAnalysis::isPrivate(Value* object) {
  return object && (object->is(Op::Slot) || isAllocation(object)) && !escapes(object);
}

bool AliasAnalysis::toleratesRewrite(const Value* store, bool isReadAnyway) {
  Value* object = objectOf(store->operand(0));
  if (object && object->is(Op::Slot) && !function_.module.sysy) {
    std::optional<bool>& hasMarkers = summary(object).hasMarkers;
    if (!hasMarkers) hasMarkers = hasLifetimeMarkers(object);
    return isPrivate(object) && (!*hasMarkers || isAliveAt(object, store));
  }
  // SysY has no threads but those of `parallelise`, of which none writes what another reads.
  if (!object || !function_.module.sysy || (function_.isThreaded && !isReadAnyway)) return false;
  if (const Variable* variable = variableOf(object)) return !variable->isConstant;
  if (!object->is(Op::Param)) return object->is(Op::Slot);
  const ParameterFacts& facts = function_.parameterFacts[object->position()];
  return facts.isKnown && std::ranges::none_of(facts.variables, &Variable::isConstant);
}

bool AliasAnalysis::mayBeVariable(Value* object, const Variable* variable) const {
  if (!object) return true;
  if (object->is(Op::Symbol)) return object->symbol == variable;
  if (object->is(Op::Slot) || isAllocation(object) || variable->isUnshared) return false;
  if (!object->is(Op::Param)) return true;
  const ParameterFacts& facts = function_.parameterFacts[object->position()];
  return !facts.isRestrict && (!facts.isKnown || std::ranges::count(facts.variables, variable) > 0);
}

bool AliasAnalysis::mayBeOneObject(Value* a, Value* b) {
  if (!a || !b || a == b) return true;
  if (originOf(b) < originOf(a)) std::swap(a, b);
  // From here on, more is known of where `a` came from than of `b`.
  bool isUnknown = originOf(b) == Origin::Unknown;
  switch (originOf(a)) {
    case Origin::Symbol:
      return variableOf(a) ? mayBeVariable(b, variableOf(a)) : originOf(b) != Origin::Local && !variableOf(b);
    case Origin::Local: return isUnknown && escapes(a);
    case Origin::Unknown: return true;
    case Origin::Parameter: break;
  }
  // A pointer can be based on a restrict parameter only if that has got out.
  if (isUnknown) return !function_.parameterFacts[a->position()].isRestrict || escapes(a);
  const ParameterFacts& first = function_.parameterFacts[a->position()];
  const ParameterFacts& second = function_.parameterFacts[b->position()];
  if (first.isRestrict || second.isRestrict || first.isDistinct || second.isDistinct) return false;
  return !first.isKnown || !second.isKnown || intersect(first.variables, second.variables) ||
         intersect(first.slots, second.slots);
}

bool AliasAnalysis::mayAlias(const MemoryRange& a, const MemoryRange& b) {
  const Summary& first = summary(a.pointer);
  const Summary& second = summary(b.pointer);
  if (!mayBeOneObject(first.object, second.object)) return false;
  if (a.bytes == MemoryRange::unknownBytes || b.bytes == MemoryRange::unknownBytes) return true;
  if (first.flat.base != second.flat.base) return true;
  if (first.flat.offset.hasSameTerms(second.flat.offset)) {
    auto ahead = static_cast<uint32_t>(second.flat.offset.constant() - first.flat.offset.constant());
    return ahead < a.bytes || -ahead < b.bytes;
  }
  return !haveSameShape(a.pointer, a.bytes, b.pointer, b.bytes) || !differInASubscript(a.pointer, b.pointer);
}

bool AliasAnalysis::callMayTouch(const Value* call, const MemorySet& set, Value* pointer) {
  Value* object = objectOf(pointer);
  if (set.anything && !isPrivate(object)) return true;
  for (unsigned i = 0; (set.anything || set.arguments) && i < call->argumentCount(); ++i) {
    if (call->argument(i)->type == ptr && mayShareObject(call->argument(i), pointer)) return true;
  }
  return std::ranges::any_of(set.variables, [&](const Variable* variable) { return mayBeVariable(object, variable); });
}

bool AliasAnalysis::orderingMayTouch(const Value* instruction, Value* pointer) {
  Value* object = objectOf(pointer);
  if (!isPrivate(object) || object->is(Op::StackAllocate)) return true;
  return std::ranges::any_of(instruction->operandUses(), [&](const Use& use) {
    return use.value->type == ptr && mayShareObject(use.value, pointer);
  });
}

bool AliasAnalysis::mayWrite(const Value* instruction, const MemoryRange& range) {
  if (!writesMemory(instruction)) return false;
  const Variable* variable = variableOf(objectOf(range.pointer));
  if (variable && variable->isConstant) return false;
  if (instruction->is(Op::Call)) return callMayTouch(instruction, effectsOf(instruction).writes, range.pointer);
  if (ordersMemory(instruction)) return orderingMayTouch(instruction, range.pointer);
  return mayAlias(rangeOf(instruction), range);
}

bool AliasAnalysis::mayRead(const Value* instruction, const MemoryRange& range) {
  if (!readsMemory(instruction)) return false;
  if (ordersMemory(instruction)) return orderingMayTouch(instruction, range.pointer);
  if (!instruction->is(Op::Call)) {
    return mayAlias(instruction->is(Op::Copy) ? sourceOf(instruction) : rangeOf(instruction), range);
  }
  for (unsigned i = 0; i < instruction->argumentCount(); ++i) {
    bool isCopied = instruction->signature->parameters[i].passing == Passing::StackCopy;
    if (isCopied && mayShareObject(instruction->argument(i), range.pointer)) return true;
  }
  return callMayTouch(instruction, effectsOf(instruction).reads, range.pointer);
}

bool AliasAnalysis::mayChangeResultOf(const Value* instruction, const Value* call) {
  if (!writesMemory(instruction) || !readsMemory(call) || isLifetimeMarker(instruction->op)) return false;
  return instruction->is(Op::Call) || ordersMemory(instruction) || mayRead(call, {instruction->operand(0)});
}

}  // namespace midend
