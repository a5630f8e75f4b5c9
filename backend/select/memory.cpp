// Selects loads, stores, fills and copies.
#include <algorithm>
#include <bit>

#include "backend/select/selector.h"
#include "midend/analysis/dependence.h"

namespace backend {
namespace {

using ir::Op;

/// A longer fill or copy calls the library.
constexpr int64_t maxInlineBytes = 128;
constexpr int64_t chunkBytes = 16;

/// The widest access that fits in `size` bytes, and in a register.
unsigned chunkFor(const Target& target, int64_t size) {
  int64_t widest = std::min<int64_t>(chunkBytes, target.widestRegister(Bank::Vector));
  return std::bit_floor(static_cast<uint64_t>(std::min(size, widest)));
}

bool isInlineSize(const ir::Value* size) {
  return size->isConstant() && size->bits() >= 0 && size->bits() <= maxInlineBytes;
}

/// The widest type that a user sign-extends the value to, in bytes; or 0.
unsigned widestSignExtension(const ir::Value& value, bool indicesCount) {
  unsigned widest = 0;
  for (const ir::Use* use : value.uses()) {
    if (use->user->is(Op::SExt)) widest = std::max(widest, use->user->type.bytes());
    if (use->user->is(Op::Address) && indicesCount) widest = 8;
  }
  return widest;
}

bool isOnlySplat(const ir::Value& value) {
  for (const ir::Use* use : value.uses()) {
    if (!use->user->is(Op::Splat)) return false;
  }
  return value.isUsed();
}

}  // namespace

bool Selector::isUnchangedLoad(const Value* value, const Value& user) {
  constexpr unsigned maxDistance = 24;
  if (!value->is(Op::Load) || !value->access.isPlain()) return false;
  const Value* at = user.previous;
  for (unsigned distance = 0; at != nullptr && at != value && distance < maxDistance; ++distance) {
    const ir::OpEffects& effects = infoOf(at->op).effects;
    if (effects.writes || effects.isBarrier || (at->is(Op::Load) && !at->access.isPlain())) return false;
    at = at->previous;
  }
  return at == value;
}

void Selector::selectLoad(const Value& load) {
  if (isPair(load.type)) return selectPairLoad(load);
  if (selected_[load.id].reg) return;
  Address address = addressOf(load.operand(0));
  address.facts.isVolatile = !load.access.isPlain();
  unsigned bytes = load.type.bytes();
  RegClass regClass = classOf(load.type);
  if (bytes >= 4 && isOnlySplat(load)) regClass.bank = Bank::Vector;
  address = legalised(address, op::Load, bytes);

  unsigned extendedTo = regClass.bank == Bank::General ? widestSignExtension(load, !target.facts.hasNarrowIndex) : 0;
  if (extendedTo > bytes) {
    selectSignExtendingLoad(load, address, extendedTo);
  } else if (bytes < 4) {
    bind(load, builder.compute(bytes == 1 ? op::LoadU8 : op::LoadU16, 4, {address}));
    selected_[load.id].upper = Upper::Zeros;
  } else {
    bind(load, builder.computeAs(regClass, op::Load, {address}));
    if (optimise && target.opcodes.has(op::LoadPair)) loadNeighbourToo(load, address);
  }
}

/// Brings forward a load of the element beside this one. In two registers at once, they can later become a pair.
void Selector::loadNeighbourToo(const Value& load, const Address& address) {
  constexpr unsigned maxDistance = 16;
  if (!load.access.isPlain() || address.index || address.anchor || isOnlySplat(load)) return;
  const Value* at = load.next;
  for (unsigned passed = 0; at != nullptr && passed < maxDistance; ++passed, at = at->next) {
    if (!at->is(Op::Load) || at->type != load.type || !at->isUsed() || selected_[at->id].reg) continue;
    int64_t distance = midend::constantDistance(load.operand(0), at->operand(0)).value_or(0);
    if (std::abs(distance) != load.type.bytes()) continue;
    Address beside = address.plus(distance);
    bool isOrdinary = !isOnlySplat(*at) && widestSignExtension(*at, false) <= load.type.bytes();
    if (isOrdinary && at->access.isPlain() && isUnchangedLoad(&load, *at) &&
        target.acceptsAddress(op::LoadPair, 2 * load.type.bytes(), distance > 0 ? address : beside)) {
      bind(*at, builder.computeAs(classOf(load.type), op::Load, {legalised(beside, op::Load, load.type.bytes())}));
    }
    return;
  }
}

/// A load extends for free, so the users that would extend the value find that done.
void Selector::selectSignExtendingLoad(const Value& load, const Address& address, unsigned toBytes) {
  unsigned bytes = load.type.bytes();
  Opcode opcode = op::LoadS32;
  if (bytes < 4) opcode = bytes == 1 ? op::LoadS8 : op::LoadS16;
  Reg loaded = builder.compute(opcode, std::max(toBytes, 4U), {address});
  Selected& selected = selected_[load.id];
  if (toBytes == 8) selected.signExtended = loaded;
  bind(load, toBytes == 8 ? lowHalf(loaded) : loaded);
  selected.upper = bytes < 4 ? Upper::Signs : Upper::Unknown;
}

void Selector::selectPlainStore(const Value& store) {
  const Value* value = store.operand(1);
  if (isPair(value->type)) return selectPairStore(store);
  Shape shape = value->type.bytes();
  Input stored = value->type.isVector() ? Input(reg(value)) : immediateOrReg(op::Store, shape, value);
  Address address = addressOf(store.operand(0));
  address.facts.isVolatile = !store.access.isPlain();
  address.facts.isReadOnly = false;
  this->store(address, shape, stored);
}

void Selector::selectFill(const Value& fill) {
  const Value* byte = fill.operand(1);
  if (!isInlineSize(fill.operand(2)) || !byte->isConstant()) {
    callLibrary("memset", {reg(fill.operand(0)), reg(byte), reg(fill.operand(2))});
    return;
  }
  auto pattern = static_cast<int64_t>(zeroExtended(byte->bits(), 1) * 0x0101010101010101);
  int64_t size = fill.operand(2)->bits();
  Reg wide = chunkFor(target, size) == chunkBytes ? constant(ir::i32.withLanes(4), signExtended(pattern, 4)) : Reg();
  Address address = addressOf(fill.operand(0));
  address.facts.isVolatile = fill.access.isVolatile;
  if (address.index) collapseIndex(address);
  for (int64_t done = 0; done < size; done += chunkFor(target, size - done)) {
    unsigned bytes = chunkFor(target, size - done);
    store(address.plus(done), bytes, bytes == chunkBytes ? wide : immediateOrReg(op::Store, bytes, pattern));
  }
}

void Selector::selectCopy(const Value& copy) {
  if (isInlineSize(copy.operand(2))) {
    Address to = addressOf(copy.operand(0));
    Address from = addressOf(copy.operand(1));
    to.facts.isVolatile = from.facts.isVolatile = copy.access.isVolatile;
    copyBytes(to, from, copy.operand(2)->bits());
  } else {
    callLibrary("memcpy", {reg(copy.operand(0)), reg(copy.operand(1)), reg(copy.operand(2))});
  }
}

void Selector::copyBytes(const Address& to, const Address& from, int64_t size) {
  if (size > maxInlineBytes) {
    callLibrary("memcpy", {addressInRegister(to), addressInRegister(from), constant(Shape(8), size)});
    return;
  }
  for (int64_t done = 0; done < size; done += chunkFor(target, size - done)) {
    auto bytes = static_cast<uint8_t>(chunkFor(target, size - done));
    Address source = legalised(from.plus(done), op::Load, bytes);
    Reg chunk =
        bytes < 4 ? builder.compute(bytes == 1 ? op::LoadU8 : op::LoadU16, 4, {source})
                  : builder.computeAs({bytes == chunkBytes ? Bank::Vector : Bank::General, bytes}, op::Load, {source});
    store(to.plus(done), bytes, chunk);
  }
}

}  // namespace backend
