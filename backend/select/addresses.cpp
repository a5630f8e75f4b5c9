// Selects addresses. An `address` of the IR becomes anchor + base + index * scale + offset, with as few instructions
// as that takes. Where its users are accesses, it is not put in a register: each user takes it apart, and `legalised`
// adds whatever that user cannot encode.

#include <algorithm>

#include "backend/mir/module.h"
#include "backend/select/selector.h"
#include "midend/analysis/linear.h"
#include "midend/analysis/objects.h"

namespace backend {
namespace {

using ir::Op;
using midend::wrappingAdd;
using midend::wrappingMultiply;

/// Up to this, an offset is left to the access, so that neighbouring elements share a base.
constexpr int64_t smallOffset = 255;
constexpr unsigned maxNeighboursSought = 32;

/// Whether the address only serves accesses to an array that starts at its base, so its first index is not negative.
bool isFirstSubscriptChecked(const ir::Value& address) {
  const ir::Value* base = address.operand(0);
  if (address.dimension(0).extent == 0 || address.offset() != 0 || !(base->is(Op::Slot) || base->is(Op::Symbol))) {
    return false;
  }
  for (const ir::Use* use : address.uses()) {
    if (!(use->user->is(Op::Load) || use->user->is(Op::Store)) || use->index() != 0) return false;
  }
  return true;
}

/// A loop's pointer plus a little, for the next iteration. Accesses in this one should go on using the old pointer, so
/// that the two are never live together.
bool isPointerStep(const ir::Value& address) {
  const ir::Value* base = address.operand(0);
  if (!base->is(Op::Phi) || address.indexCount() != 0 || address.offset() > smallOffset ||
      address.offset() < -smallOffset) {
    return false;
  }
  bool returnsToPhi = false;
  for (const ir::Use* use : address.uses()) {
    if (use->user != base && use->user->block != address.block) return false;
    returnsToPhi = returnsToPhi || use->user == base;
  }
  return returnsToPhi;
}

/// Whether the variable is this module's for certain, and has no other name.
bool isOneObject(const ir::Variable& variable) {
  return variable.hasFinalDefinition() && !variable.isAliased && variable.aliasOf == nullptr;
}

}  // namespace

MemoryFacts Selector::factsOf(const Value* pointer) {
  MemoryFacts facts;
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): the search changes nothing.
  const Value* object = optimise ? midend::underlyingObject(const_cast<Value*>(pointer)) : pointer;
  if (object != nullptr && object->is(Op::Slot)) facts.object = Anchor::slot(slots_[object->id]);
  if (const ir::Variable* variable = midend::variableOf(object); variable != nullptr && isOneObject(*variable)) {
    facts.object = Anchor::symbol(function.module.idOf(*variable));
    facts.isReadOnly = variable->isConstant;
  }
  return facts;
}

Address Selector::addressOf(const Value* pointer) {
  const Selected& selected = selected_[pointer->id];
  Address address;
  if (selected.address != UINT32_MAX) {
    address = addresses_[selected.address];
  } else if (pointer->is(Op::Slot)) {
    address = slotAddress(*pointer);
  } else if (pointer->is(Op::Symbol)) {
    address = symbolAddress(*pointer);
  } else {
    address = Address::at(reg(pointer));
  }
  address.facts = factsOf(pointer);
  return address;
}

void Selector::selectAddress(const Value& value) {
  if (!value.isUsed()) return;
  Address address = addressOf(value.operand(0));
  address.offset = wrappingAdd(address.offset, value.offset());
  // The constant subscripts go first, because where the others are added depends on the whole offset.
  for (unsigned position = 0; position < value.indexCount(); ++position) {
    const Value* index = value.index(position);
    if (!index->isConstant()) continue;
    address.offset = wrappingAdd(address.offset, wrappingMultiply(index->bits(), value.dimension(position).stride));
  }
  for (unsigned position = 0; position < value.indexCount(); ++position) {
    bool varies = !value.index(position)->isConstant() && value.dimension(position).stride != 0;
    if (varies) addSubscript(address, value, position);
  }

  bool isTakenApart = isTakenApartByUsers(value, address);
  if (!isTakenApart) bind(value, addressInRegister(address));
  if (isTakenApart || (optimise && isPointerStep(value))) {
    selected_[value.id].address = addresses_.size();
    addresses_.push_back(address);
  }
}

void Selector::addSubscript(Address& address, const Value& value, unsigned position) {
  const Value* index = value.index(position);
  int64_t stride = value.dimension(position).stride;
  // (i << 2) * 8 is i * 32.
  if (index->type == ir::i64 && absorbs(index, Op::Shl) && constantShift(*index) != 0) {
    stride = wrappingMultiply(stride, int64_t{1} << constantShift(*index));
    index = index->operand(0);
  }

  // Make room for an index, by moving into the base whatever cannot stand beside one.
  if (address.index) collapseIndex(address);
  if (!target.facts.hasIndexWithOffset && address.offset != 0 && offsetSuitsBase(value, position)) {
    address = Address::at(addressInRegister(address));
  }
  if (address.anchor && !(target.facts.hasIndexWithOffset && address.anchor.isSlot())) anchorToBase(address, false);

  bool isNonNegative = optimise && position == 0 && isFirstSubscriptChecked(value) && index == value.index(0);
  addProduct(address, {index, isNonNegative}, stride);
}

/// Where an access cannot have both an index and an offset, the offset can go into a base that is computed before the
/// loop. But neighbouring elements do better to share the sum of base and index.
bool Selector::offsetSuitsBase(const Value& address, unsigned position) const {
  const Value* base = address.operand(0);
  if (address.offset() > smallOffset || address.offset() < -smallOffset) return !base->isInstruction() || isInLoop();
  if (!isInLoop() || isNear(base, *block_) || address.indexCount() != 1) return false;
  unsigned seen = 0;
  for (const ir::Use* use : address.index(position)->uses()) {
    const Value* other = use->user;
    bool isNeighbour = other->is(Op::Address) && other->operand(0) == base && other->block == address.block;
    if ((isNeighbour && other->offset() != address.offset()) || ++seen > maxNeighboursSought) return false;
  }
  return true;
}

/// Whether every user can have the address as an operand. One in another loop may, only if that costs it nothing.
bool Selector::isTakenApartByUsers(const Value& value, const Address& address) const {
  if (!address.base && !address.index) return true;
  for (const ir::Use* use : value.uses()) {
    const Value* user = use->user;
    bool isAccess = user->is(Op::Load) || user->is(Op::Store) || user->is(Op::Address);
    if (!isAccess || use->index() != 0) return false;
    bool isFree = !address.index && target.acceptsAddress(op::Load, 4, address);
    if (!isFree && !isNear(&value, *user->block)) return false;
  }
  return true;
}

void Selector::setIndex(Address& address, Subscript subscript, unsigned scale) {
  const Value* index = subscript.value;
  address.scale = scale;
  address.extend = Address::Extend::None;
  bool isExtension = (matches(index, Op::SExt) || matches(index, Op::ZExt)) && index->operand(0)->type == ir::i32;
  if (target.facts.hasNarrowIndex && index->type == ir::i32) {
    address.extend = Address::Extend::Signed;
    address.index = reg(index);
  } else if (target.facts.hasNarrowIndex && index->type == ir::i64 && isExtension) {
    address.extend = index->is(Op::SExt) ? Address::Extend::Signed : Address::Extend::Unsigned;
    address.index = reg(index->operand(0));
  } else {
    // Clearing the upper half is usually free, and so is the sign of a loaded value.
    bool clears = subscript.isNonNegative && index->type == ir::i32 && !selected_[index->id].signExtended;
    address.index = widened(index, !clears);
  }
}

/// Computes the anchor, and perhaps the offset, into a new base.
void Selector::anchorToBase(Address& address, bool withOffset) {
  Address anchored = Address::at(address.anchor, withOffset ? address.offset : 0);
  if (!target.acceptsAddress(op::Lea, 8, anchored)) anchored.offset = 0;
  address.base = builder.compute(op::Lea, 8, {anchored});
  address.offset -= anchored.offset;
  address.anchor = {};
}

/// Computes everything but the offset into a new base.
void Selector::collapseIndex(Address& address) {
  Address sum = address;
  sum.offset = 0;
  sum.facts = Address::at(sum.anchor).facts;
  Address collapsed = Address::at(addIndex(sum), address.offset);
  collapsed.facts = address.facts;
  address = collapsed;
}

Address Selector::legalised(Address address, Opcode opcode, unsigned bytes) {
  auto isLegal = [&] { return target.acceptsAddress(opcode, bytes, address); };
  if (address.index && !isLegal()) collapseIndex(address);
  if (address.anchor.kind == Anchor::Kind::Symbol && (sharesSymbols() || !isLegal())) reachSymbol(address, bytes);
  if (address.anchor && !isLegal()) anchorToBase(address, true);
  if (isLegal()) return address;

  // Neighbouring accesses can share the large part of the offset.
  int64_t whole = address.offset;
  address.offset = nearPartOf(whole);
  if (!isLegal()) address.offset = 0;
  address.base = binary(op::Add, 8, address.base, whole - address.offset);
  return address;
}

Reg Selector::addressInRegister(Address address) {
  address.facts = Address::at(address.anchor).facts;
  if (address.index && address.offset != 0 && target.acceptsAddress(op::Lea, 8, address)) {
    return builder.compute(op::Lea, 8, {address});
  }
  if (address.index) collapseIndex(address);
  if (address.anchor) anchorToBase(address, true);
  if (address.base.isPhysical()) address.base = builder.compute(op::Copy, 8, {address.base});
  return address.offset == 0 ? address.base : binary(op::Add, 8, address.base, address.offset);
}

}  // namespace backend
