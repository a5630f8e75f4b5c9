#include "midend/vector/widen.h"

#include <algorithm>

#include "midend/analysis/purity.h"
#include "midend/loop/building.h"

namespace midend {

using namespace ir;
using Kind = AccessPattern::Kind;

Value* emitSplat(Builder& builder, const Plan& plan, Value* scalar) {
  Type type = plan.vectorOf(scalar->type);
  if (scalar->isConstant()) return builder.constant(type, scalar->bits());
  return builder.make(Op::Splat, type,
                      {scalar->type == i1 ? builder.convert(Op::SExt, scalar, type.scalar()) : scalar});
}

Vectors BodyWidener::vectorsOf(Value* value) {
  if (plan_.varies(value)) return vectors_.at(value);
  // `licm` and `value-number` hoist and merge these.
  Vectors splats(parts_, emitSplat(builder_, plan_, scalars_[value]));
  return splats;
}

void BodyWidener::widenBody(const Loop& loop) {
  for (const Block* block : std::span(loop.blocks).subspan(1)) {
    Loop* around = loop.forest->loopOf(block);
    if (around == &loop) widenBlock(block);
    if (around->parent == &loop && around->header == block) widenInnerLoop(*around);
  }
}

void BodyWidener::widenInnerLoop(Loop& loop) {
  CountedLoop counted = *asCounted(loop);
  // Each new phi, with the old value and the part that feed it from the latch.
  struct Carried {
    Value* phi;
    Value* next;
    std::optional<unsigned> part;
  };
  std::vector<Carried> carried;
  std::unordered_map<const Value*, Vectors> starts;
  for (const Value* phi : loop.header->phis()) {
    if (plan_.needsVector[phi->id]) starts[phi] = vectorsOf(phi->incomingFrom(loop.preheader()));
  }
  builder_.location = loop.location();
  scalars_.runsBeforeOriginal = true;
  NewLoop copy(builder_, {scalars_[counted.start], counted.predicate, scalars_[counted.bound], counted.step});
  scalars_.map(counted.counter, copy.counter);
  for (const Value* phi : loop.header->phis()) {
    Value* next = phi->incomingFrom(loop.latch());
    if (plan_.needsScalar[phi->id] && phi != counted.counter) {
      carried.push_back({copy.addPhi(scalars_[phi->incomingFrom(loop.preheader())]), next, std::nullopt});
      scalars_.map(phi, carried.back().phi);
    }
    for (unsigned part = 0; plan_.needsVector[phi->id] && part < parts_; ++part) {
      carried.push_back({copy.addPhi(starts[phi][part]), next, part});
      vectors_[phi].push_back(carried.back().phi);
    }
  }
  widenBody(loop);
  for (auto [phi, next, part] : carried) {
    phi->addIncoming(part ? vectorsOf(next)[*part] : scalars_[next], builder_.block());
  }
  copy.close(builder_);
}

void BodyWidener::widenBlock(const Block* block) {
  masks_[block] = maskOfBlock(block);
  for (Value* instruction : LinkedRange(block->first(), block->terminator())) {
    if (instruction->location.line != 0) builder_.location = instruction->location;
    if (plan_.needsScalar[instruction->id]) cloneFirstLane(instruction);
    if (plan_.needsVector[instruction->id]) widen(instruction);
  }
}

void BodyWidener::cloneFirstLane(const Value* instruction) {
  Value* copy = scalars_.clone(instruction, builder_);
  if (!copy->is(Op::Address) || !plan_.varies(instruction)) return;
  // A lane that is switched off is accessed all the same, and may lie outside its row.
  for (unsigned i = 0; i < copy->indexCount(); ++i) copy->dimension(i).extent = 0;
}

void BodyWidener::widen(Value* instruction) {
  if (isPlainAccess(instruction) && plan_.patterns.at(instruction).kind == Kind::Interleaved) {
    return widenInterleaved(instruction);
  }
  if (instruction->is(Op::Store)) return widenStore(instruction);
  if (instruction->is(Op::Load)) return setVectors(instruction, widenLoad(instruction));
  setVectors(instruction, instruction->is(Op::Phi) ? widenJoin(instruction) : widenComputation(instruction));
}

Vectors BodyWidener::combine(Op op, const Vectors& left, const Vectors& right) {
  Vectors result;
  for (unsigned part = 0; part < parts_; ++part) result.push_back(builder_.binary(op, left[part], right[part]));
  return result;
}

Vectors BodyWidener::choose(const Vectors& mask, const Vectors& ifOn, const Vectors& ifOff) {
  if (mask.empty()) return ifOn;
  Vectors result;
  for (unsigned part = 0; part < parts_; ++part) result.push_back(builder_.select(mask[part], ifOn[part], ifOff[part]));
  return result;
}

Vectors BodyWidener::maskOfEdge(const Block* from, const Block* to) {
  const Value* branch = from->terminator();
  bool isLoopTest = plan_.loop().forest->loopOf(from)->header == from;
  if (isLoopTest) return {};
  const Vectors& arriving = masks_.at(from);
  if (!branch->is(Op::Branch) || branch->successor(0) == branch->successor(1)) return arriving;
  Vectors taken = vectorsOf(branch->operand(0));
  if (branch->successor(0) != to) taken = combine(Op::Xor, taken, vectorsOf(builder_.constant(i1, 1)));
  return arriving.empty() ? taken : combine(Op::And, arriving, taken);
}

Vectors BodyWidener::maskOfBlock(const Block* block) {
  if (!plan_.isConditional(block)) return {};
  Vectors mask;
  for (const Block* from : block->predecessors()) {
    Vectors arriving = maskOfEdge(from, block);
    if (arriving.empty()) return {};
    mask = mask.empty() ? arriving : combine(Op::Or, mask, arriving);
  }
  return mask;
}

Vectors BodyWidener::widenJoin(const Value* phi) {
  Vectors result = vectorsOf(phi->operand(0));
  for (unsigned i = 1; i < phi->operandCount(); ++i) {
    Vectors mask = maskOfEdge(phi->incomingBlock(i), phi->block);
    result = choose(mask, vectorsOf(phi->operand(i)), result);
  }
  return result;
}

Vectors BodyWidener::widenComputation(const Value* instruction) {
  std::vector<Vectors> operands;
  for (Value* operand : instruction->operands()) operands.push_back(vectorsOf(operand));
  // A mask is a sign-extended condition already.
  if (instruction->is(Op::SExt)) return operands[0];
  if (instruction->is(Op::ZExt)) {
    return combine(Op::And, operands[0], vectorsOf(builder_.constant(instruction->type, 1)));
  }
  Vectors result;
  for (unsigned part = 0; part < parts_; ++part) {
    std::vector<Value*> ofPart;
    for (const Vectors& operand : operands) ofPart.push_back(operand[part]);
    result.push_back(builder_.insert(builder_.function().createCopy(*instruction, ofPart)));
    result.back()->type = plan_.vectorOf(instruction->type);
  }
  return result;
}

/// The lowest address that the part touches.
Value* BodyWidener::addressOfPart(const Value* access, unsigned part) {
  const AccessPattern& pattern = plan_.patterns.at(access);
  int64_t element = accessType(access).bytes();
  int64_t vector = element * plan_.lanes;
  int64_t offset = vector * part;
  if (pattern.kind == Kind::Backward) offset = element - vector - offset;
  if (pattern.kind == Kind::Interleaved) {
    int64_t field = std::ranges::find(pattern.group, access) - pattern.group.begin();
    offset = offset * std::ssize(pattern.group) - element * field;
  }
  return builder_.offset(scalars_[access->operand(0)], offset);
}

Vectors BodyWidener::widenLoad(const Value* access) {
  Type type = plan_.vectorOf(accessType(access));
  Vectors result;
  for (unsigned part = 0; part < parts_; ++part) {
    Value* lanes = builder_.load(type, addressOfPart(access, part));
    result.push_back(plan_.patterns.at(access).kind == Kind::Backward ? builder_.unary(Op::Reverse, lanes) : lanes);
  }
  return result;
}

void BodyWidener::widenStore(Value* store) {
  Vectors values = vectorsOf(store->operand(1));
  if (const Vectors& mask = masks_.at(store->block); !mask.empty()) values = choose(mask, values, widenLoad(store));
  for (unsigned part = 0; part < parts_; ++part) {
    Value* lanes =
        plan_.patterns.at(store).kind == Kind::Backward ? builder_.unary(Op::Reverse, values[part]) : values[part];
    builder_.store(addressOfPart(store, part), lanes);
  }
}

/// A group of loads is done where its first member stands, and a group of stores where its last does.
void BodyWidener::widenInterleaved(const Value* access) {
  const std::vector<Value*>& group = plan_.patterns.at(access).group;
  bool isLoad = access->is(Op::Load);
  auto takesOver = [&](const Value* other) { return isLoad ? other->comesBefore(access) : access->comesBefore(other); };
  if (std::ranges::any_of(group, takesOver)) return;
  for (unsigned part = 0; part < parts_; ++part) {
    std::vector<Value*> operands{addressOfPart(access, part)};
    if (isLoad) {
      Value* load = builder_.make(Op::LoadInterleaved, plan_.vectorOf(access->type), {operands[0]}, std::ssize(group));
      for (unsigned field = 0; field < group.size(); ++field) {
        vectors_[group[field]].push_back(builder_.result(load, field));
      }
      continue;
    }
    for (const Value* member : group) operands.push_back(vectorsOf(member->operand(1))[part]);
    builder_.insert(builder_.function().createInstruction(Op::StoreInterleaved, voidType, operands));
  }
}

}  // namespace midend
