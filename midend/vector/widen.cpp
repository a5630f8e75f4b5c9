#include "midend/vector/widen.h"

#include <algorithm>

#include "midend/analysis/purity.h"
#include "midend/loop/building.h"

namespace midend {

using namespace ir;
using Kind = AccessPattern::Kind;

Value* emitSplat(Builder& builder, Type vector, Value* scalar) {
  if (scalar->isConstant()) return builder.constant(vector, scalar->bits());
  return builder.make(Op::Splat, vector, {vector.isFloat() ? scalar : builder.resize(scalar, vector.scalar(), true)});
}

Vectors BodyWidener::vectorsOf(Value* value) {
  if (value->type != i1) return vectorsOf(value, value->type.bits());
  return vectorsOf(value, plan_.varies(value) ? plan_.forms[value->id].bits : plan_.laneBits);
}

Vectors BodyWidener::vectorsOf(Value* value, unsigned bits) {
  if (!plan_.varies(value)) {
    // `licm` and `value-number` hoist and merge these.
    Vectors splats(registersFor(bits), emitSplat(builder_, plan_.vectorOf(value->type, bits), scalars_[value]));
    return splats;
  }
  if (!isResizing(value)) return resize(vectors_.at(value), bits, value->type == i1 || plan_.forms[value->id].isSigned);
  Value* source = value->operand(0);
  if (source->type != i1) {
    return resize(vectorsOf(source, std::min(bits, source->type.bits())), bits, value->is(Op::SExt));
  }
  // A mask is a sign-extended condition already.
  Vectors mask = vectorsOf(source, bits);
  return value->is(Op::SExt) ? mask : combine(Op::And, mask, vectorsOf(builder_.constant(value->type, 1), bits));
}

Vectors BodyWidener::resize(Vectors vectors, unsigned bits, bool isSigned) {
  while (vectors[0]->type.bits() < bits) {
    vectors = unpack(isSigned ? Op::Unpack : Op::UnpackUnsigned, vectors, integerType(2 * vectors[0]->type.bits()));
  }
  while (vectors[0]->type.bits() > bits) vectors = pack(vectors, integerType(vectors[0]->type.bits() / 2));
  return vectors;
}

Vectors BodyWidener::unpack(Op op, const Vectors& vectors, Type element) {
  Vectors result;
  for (Value* vector : vectors) {
    for (int half : {0, 1}) result.push_back(builder_.make(op, plan_.vectorOf(element), {vector}, half));
  }
  return result;
}

Vectors BodyWidener::pack(const Vectors& vectors, Type element) {
  Vectors result;
  for (size_t i = 0; i < vectors.size(); i += 2) {
    result.push_back(builder_.make(Op::Pack, plan_.vectorOf(element), {vectors[i], vectors[i + 1]}));
  }
  return result;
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
    if (plan_.needsVector[phi->id]) {
      starts[phi] = vectorsOf(phi->incomingFrom(loop.preheader()), plan_.forms[phi->id].bits);
    }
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
    for (unsigned part = 0; plan_.needsVector[phi->id] && part < starts[phi].size(); ++part) {
      carried.push_back({copy.addPhi(starts[phi][part]), next, part});
      vectors_[phi].push_back(carried.back().phi);
    }
  }
  widenBody(loop);
  for (auto [phi, next, part] : carried) {
    phi->addIncoming(part ? vectorsOf(next, phi->type.bits())[*part] : scalars_[next], builder_.block());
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
  if (isResizing(instruction)) return;
  if (isPlainAccess(instruction) && plan_.patterns.at(instruction).kind == Kind::Interleaved) {
    return widenInterleaved(instruction);
  }
  if (instruction->is(Op::Store)) return widenStore(instruction);
  if (instruction->is(Op::Load)) return setVectors(instruction, widenLoad(instruction));
  setVectors(instruction, instruction->is(Op::Phi) ? widenJoin(instruction) : widenComputation(instruction));
}

/// Of two masks, the wider is packed to suit the other.
Vectors BodyWidener::combine(Op op, const Vectors& left, const Vectors& right) {
  unsigned bits = std::min(left[0]->type.bits(), right[0]->type.bits());
  Vectors result = resize(left, bits, true);
  Vectors others = resize(right, bits, true);
  for (size_t i = 0; i < result.size(); ++i) result[i] = builder_.binary(op, result[i], others[i]);
  return result;
}

Vectors BodyWidener::choose(const Vectors& mask, const Vectors& ifOn, const Vectors& ifOff) {
  if (mask.empty()) return ifOn;
  Vectors result = resize(mask, ifOn[0]->type.bits(), true);
  for (size_t i = 0; i < result.size(); ++i) result[i] = builder_.select(result[i], ifOn[i], ifOff[i]);
  return result;
}

Vectors BodyWidener::maskOfExits() {
  Vectors mask;
  for (const Block* from : std::span(plan_.loop().blocks).subspan(1)) {
    for (const Block* to : from->successors()) {
      if (plan_.loop().contains(to)) continue;
      Vectors leaving = maskOfEdge(from, to);
      mask = mask.empty() ? leaving : combine(Op::Or, mask, leaving);
    }
  }
  return mask;
}

Vectors BodyWidener::maskOfEdge(const Block* from, const Block* to) {
  const Value* branch = from->terminator();
  bool isLoopTest = plan_.loop().forest->loopOf(from)->header == from;
  if (isLoopTest) return {};
  const Vectors& arriving = masks_.at(from);
  if (!branch->is(Op::Branch) || branch->successor(0) == branch->successor(1)) return arriving;
  Vectors taken = vectorsOf(branch->operand(0));
  if (branch->successor(0) != to) {
    taken = combine(Op::Xor, taken, vectorsOf(builder_.constant(i1, 1), taken[0]->type.bits()));
  }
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
  unsigned bits = plan_.forms[phi->id].bits;
  Vectors result = vectorsOf(phi->operand(0), bits);
  for (unsigned i = 1; i < phi->operandCount(); ++i) {
    Vectors mask = maskOfEdge(phi->incomingBlock(i), phi->block);
    result = choose(mask, vectorsOf(phi->operand(i), bits), result);
  }
  return result;
}

Vectors BodyWidener::widenComputation(const Value* instruction) {
  LaneForm form = plan_.forms[instruction->id];
  if (Value* source = instruction->operand(0); isConversion(instruction->op) && source->type.bits() != form.bits) {
    Vectors lanes = vectorsOf(source);
    return source->type.bits() < form.bits ? unpack(Op::Unpack, lanes, instruction->type)
                                           : pack(lanes, instruction->type);
  }
  std::vector<Vectors> operands;
  for (Value* operand : instruction->operands()) operands.push_back(vectorsOf(operand, form.bits));
  Vectors result;
  for (unsigned index = 0; index < registersFor(form.bits); ++index) {
    std::vector<Value*> ofRegister;
    for (const Vectors& operand : operands) ofRegister.push_back(operand[index]);
    Value* copy = result.emplace_back(builder_.insert(builder_.function().createCopy(*instruction, ofRegister)));
    copy->type = plan_.vectorOf(instruction->type, form.bits);
    copy->op = narrowOp(copy->op, form);
    if (!form.isSigned) copy->predicate = asUnsigned(copy->predicate);
  }
  return result;
}

/// The lowest address of one of the access's registers.
Value* BodyWidener::addressOf(const Value* access, unsigned index) {
  const AccessPattern& pattern = plan_.patterns.at(access);
  int64_t element = accessType(access).bytes();
  int64_t vector = plan_.vectorOf(accessType(access)).bytes();
  if (plan_.isMirrored) index = registersFor(accessType(access).bits()) - 1 - index;
  int64_t offset = vector * index;
  if (pattern.kind == Kind::Backward) offset = element - vector - offset;
  if (pattern.kind == Kind::Interleaved) {
    int64_t field = std::ranges::find(pattern.group, access) - pattern.group.begin();
    offset = offset * std::ssize(pattern.group) - element * field;
  }
  return builder_.offset(scalars_[access->operand(0)], offset);
}

/// Turns lanes from the order of memory to that of the loop, or back.
Value* BodyWidener::inLoopOrder(const Value* access, Value* lanes) {
  bool isReversed = plan_.patterns.at(access).kind == Kind::Backward && !plan_.isMirrored;
  return isReversed ? builder_.unary(Op::Reverse, lanes) : lanes;
}

Vectors BodyWidener::widenLoad(const Value* access) {
  Type type = plan_.vectorOf(accessType(access));
  Vectors result;
  for (unsigned index = 0; index < registersFor(type.bits()); ++index) {
    result.push_back(inLoopOrder(access, builder_.load(type, addressOf(access, index))));
  }
  return result;
}

void BodyWidener::widenStore(Value* store) {
  Vectors values = vectorsOf(store->operand(1));
  if (const Vectors& mask = masks_.at(store->block); !mask.empty()) values = choose(mask, values, widenLoad(store));
  for (unsigned index = 0; index < values.size(); ++index) {
    Value* lanes = inLoopOrder(store, values[index]);
    builder_.store(addressOf(store, index), lanes);
  }
}

/// A group of loads is done where its first member stands, and a group of stores where its last does.
void BodyWidener::widenInterleaved(const Value* access) {
  const std::vector<Value*>& group = plan_.patterns.at(access).group;
  bool isLoad = access->is(Op::Load);
  auto takesOver = [&](const Value* other) { return isLoad ? other->comesBefore(access) : access->comesBefore(other); };
  if (std::ranges::any_of(group, takesOver)) return;
  std::vector<Vectors> fields;
  for (const Value* member : isLoad ? std::span<Value* const>() : group) {
    fields.push_back(vectorsOf(member->operand(1)));
  }
  for (unsigned index = 0; index < registersFor(accessType(access).bits()); ++index) {
    std::vector<Value*> operands{addressOf(access, index)};
    if (plan_.treatsFieldsAlike) {
      Type type = plan_.vectorOf(accessType(access));
      for (size_t field = 0; field < group.size(); ++field) {
        Value* address = builder_.offset(operands[0], static_cast<int64_t>(field * type.bytes()));
        if (isLoad) vectors_[group[field]].push_back(builder_.load(type, address));
        if (!isLoad) builder_.store(address, fields[field][index]);
      }
      continue;
    }
    if (isLoad) {
      Value* load = builder_.make(Op::LoadInterleaved, plan_.vectorOf(access->type), {operands[0]}, std::ssize(group));
      for (unsigned field = 0; field < group.size(); ++field) {
        vectors_[group[field]].push_back(builder_.result(load, field));
      }
      continue;
    }
    for (const Vectors& field : fields) operands.push_back(field[index]);
    builder_.insert(builder_.function().createInstruction(Op::StoreInterleaved, voidType, operands));
  }
}

}  // namespace midend
