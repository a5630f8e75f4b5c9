#include "midend/ir/debug_values.h"

#include <algorithm>
#include <utility>

#include "midend/ir/module.h"
#include "support/graph/dominators.h"

namespace ir {
namespace {

using Kind = DebugValue::Kind;

/// How many replacements of one value are followed. They may also form a ring.
constexpr unsigned maxReplacements = 64;

bool isWrite(const Value* instruction) {
  Op op = instruction->op;
  return op == Op::Store || op == Op::Fill || op == Op::Copy || op == Op::StoreInterleaved;
}

/// The instruction as one of its operands plus a constant. A debugger reads only as many bytes as the variable has.
DebugValue restate(const Value* instruction) {
  if (instruction->type.isVector() || instruction->operandCount() == 0) return {};
  Value* first = instruction->operand(0);
  if (first == nullptr) return {};
  switch (instruction->op) {
    case Op::Trunc:
    case Op::Bitcast:
    case Op::PtrToInt:
    case Op::IntToPtr: return DebugValue::of(first);
    case Op::Address:
      return instruction->indexCount() == 0 ? DebugValue::of(first, instruction->offset()) : DebugValue();
    case Op::Add:
    case Op::Sub: {
      const Value* second = instruction->operand(1);
      if (second == nullptr || !second->isConstant()) return {};
      auto amount = static_cast<uint64_t>(second->bits());
      return DebugValue::of(first).plus(instruction->is(Op::Add) ? amount : -amount);
    }
    default: return {};
  }
}

}  // namespace

void DebugValues::noteReplaced(const Value* value, Value* replacement) {
  replacements_.emplace(value, DebugValue::of(replacement));
  if (value->is(Op::Symbol)) function_.module.debug->staleSymbols.insert(value->symbol->name);
}

void DebugValues::noteErasing(const Value* instruction) {
  if (isErasingUnreachable) return;
  if (isWrite(instruction)) noteDisturbed(instruction);
  if (DebugValue same = restate(instruction)) replacements_.emplace(instruction, same);
}

void DebugValues::noteMoving(Value* instruction, const Block* destination) {
  if (isWrite(instruction)) noteDisturbed(instruction);
  if (instruction->block != destination) instruction->location.point = 0;
}

void DebugValues::noteDisturbed(const Value* write) {
  const Value* object = write->operand(0);
  while (object->is(Op::Address) && !object->isErased()) object = object->operand(0);
  DebugInfo& info = *function_.module.debug;
  const ParameterFacts* facts = object->is(Op::Param) ? &function_.parameterFacts[object->position()] : nullptr;
  staleHomes_.insert(object);  // A struct parameter's home may be a pointer that was passed.
  if (object->is(Op::Slot)) return;
  if (object->is(Op::Symbol)) {
    info.staleSymbols.insert(object->symbol->name);
  } else if (facts != nullptr && facts->isKnown) {
    for (const Variable* variable : facts->variables) info.staleSymbols.insert(variable->name);
    if (!facts->slots.empty()) info.areSharedLocalsStale = true;
  } else {
    info.areSharedLocalsStale = info.areSharedStaticsStale = true;
  }
}

uint32_t DebugValues::noteDuplicated(const Value* original, uint32_t region) {
  Membership& membership = memberships_[original];
  if (region == 0) region = membership.region != 0 ? membership.region : ++regionCount_;
  if (membership.region == 0) membership.region = region;
  membership.isDuplicated = true;
  return region;
}

void DebugValues::noteCopy(const Value* original, const Value* copy) {
  memberships_[copy] = {membershipOf(original).region, false};
}

DebugValues::Membership DebugValues::membershipOf(const Value* value) const {
  auto found = memberships_.find(value);
  return found == memberships_.end() ? Membership() : found->second;
}

void DebugValues::hide(std::span<Block* const> blocks) {
  for (const Block* block : blocks) {
    for (Value* instruction : block->instructions()) {
      forget(instruction);
      if (instruction->location.point == 0) continue;
      DebugPoint hidden = points[instruction->location.point];
      hidden.isStop = false;
      instruction->location.point = add(std::move(hidden));
    }
  }
}

DebugValue DebugValues::resolve(DebugValue value, const Value* at,
                                const std::unordered_map<const Value*, Value*>* slotOf) const {
  for (unsigned step = 0; value.kind == Kind::Ssa; ++step) {
    if (step == maxReplacements || value.value->is(Op::WideConst)) return {};
    if (value.value->isConstant()) return DebugValue::constant(value.value->bits()).plus(value.addend);
    auto replaced = replacements_.find(value.value);
    if (slotOf != nullptr && slotOf->contains(value.value) && value.value->block != at->block) {
      if (replaced != replacements_.end() && !replaced->second) return {};
      return {Kind::Stored, 0, slotOf->at(value.value), value.addend};
    }
    Membership membership = membershipOf(value.value);
    if (membership.isDuplicated && membership.region != membershipOf(at).region) return {};
    if (replaced == replacements_.end()) break;
    value = replaced->second.plus(value.addend);
  }
  return value;
}

/// Makes a new point for each run of instructions in a block that share one. `rewrite` sees each of its values.
template <typename Rewrite>
void DebugValues::rewritePoints(Rewrite rewrite) {
  std::vector<DebugPoint> old = std::exchange(points, {{}});
  for (const Block* block : function_.blocks()) {
    uint32_t current = 0;
    for (Value* instruction : block->instructions()) {
      uint32_t& point = instruction->location.point;
      if (instruction->is(Op::Phi) || point >= old.size()) point = 0;
      if (point == 0) continue;
      if (std::exchange(current, point) != point) {
        std::vector<DebugBinding>& bindings = points[add(old[point])].bindings;
        for (DebugBinding& binding : bindings) binding.value = rewrite(binding.value, instruction);
        // To a part with a home, "unavailable" is news.
        std::erase_if(bindings,
                      [&](const DebugBinding& binding) { return !binding.value && !parts[binding.part].home; });
      }
      point = static_cast<uint32_t>(points.size() - 1);
    }
  }
}

void DebugValues::readThroughSlots(const std::unordered_map<const Value*, Value*>& slotOf) {
  rewritePoints([&](DebugValue value, const Value* at) { return resolve(value, at, &slotOf); });
}

void DebugValues::addPiece(const Value* slot, int64_t offset, Value* piece) {
  pieces_.emplace(slot, DebugValue::of(piece, offset));
}

void DebugValues::splitHomes() {
  for (size_t index = 0, count = parts.size(); index < count; ++index) {
    DebugPart whole = parts[index];
    auto [first, last] = pieces_.equal_range(whole.home.value);
    for (; first != last; ++first) {
      const DebugValue& piece = first->second;
      parts[index].home = {};
      parts.push_back({whole.variable, whole.inlining, whole.offset + piece.addend,
                       static_cast<uint64_t>(piece.value->slotBytes()), DebugValue::of(piece.value)});
    }
  }
  pieces_.clear();
}

bool DebugValues::exists(const Value* value) const {
  if (value->isInstruction()) return value->block != nullptr && &value->block->function == &function_;
  if (!value->is(Op::Param)) return value->isUsed();
  const std::vector<Value*>& parameters = function_.parameters();
  return value->position() < parameters.size() && parameters[value->position()] == value;
}

void DebugValues::settle() {
  isErasingUnreachable = false;
  splitHomes();
  for (DebugPart& part : parts) {
    if (staleHomes_.contains(part.home.value)) function_.module.debug->variables[part.variable].isStale = true;
    part.home = resolve(part.home, nullptr);
    if (part.home.kind != Kind::Ssa || part.home.value->isInstruction() || !exists(part.home.value)) part.home = {};
  }
  support::DominatorTree dominators(function_.graph());
  rewritePoints([&](DebugValue value, const Value* at) {
    value = resolve(value, at);
    if (value.kind != Kind::Ssa) return value;
    const Value* held = value.value;
    if (!exists(held) || held->type.isVector() || held->type.isWideFloat()) return DebugValue();
    if (!held->isInstruction()) return value;
    bool isBefore = held->block == at->block ? held->id < at->id : dominators.dominates(held->block->id, at->block->id);
    return isBefore ? value : DebugValue();
  });
  replacements_ = {};
  memberships_ = {};
  staleHomes_ = {};
}

}  // namespace ir
