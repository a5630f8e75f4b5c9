#include "frontend/irgen/atomic_object.h"

#include <bit>

#include "frontend/ast/ir_equivalents.h"
#include "frontend/irgen/module_generator.h"
#include "frontend/irgen/pairs.h"

namespace frontend {
namespace {

using ir::Ordering;

std::optional<ir::AtomicOperation> atomicOperation(Operator op) {
  switch (op) {
    case Operator::Add: return ir::AtomicOperation::Add;
    case Operator::Subtract: return ir::AtomicOperation::Sub;
    case Operator::BitAnd: return ir::AtomicOperation::And;
    case Operator::BitOr: return ir::AtomicOperation::Or;
    case Operator::BitXor: return ir::AtomicOperation::Xor;
    case Operator::Complement: return ir::AtomicOperation::Nand;
    default: return std::nullopt;
  }
}

/// A load cannot release, and a store cannot acquire. As in gcc, asking for that gets the strongest order.
Ordering limitedTo(Ordering asked, Ordering oneWay) {
  return asked == Ordering::Relaxed || asked == oneWay ? asked : Ordering::Sequential;
}

}  // namespace

AtomicObject::AtomicObject(Emitter& emit, ir::Value* address, const Type* type, MemoryOrder order)
    : emit_(emit),
      builder_(emit.builder),
      address_(address),
      type_(type->unqualified),
      isVolatile_(type->isVolatile()),
      ordering_(orderingOf(order)) {}

Ordering AtomicObject::orderingOf(MemoryOrder order) {
  constexpr std::array orderings = {Ordering::Relaxed, Ordering::Acquire,        Ordering::Acquire,
                                    Ordering::Release, Ordering::AcquireRelease, Ordering::Sequential};
  return orderings[static_cast<size_t>(order)];
}

bool AtomicObject::isLockFree() const {
  return type_->size() <= sizeof(uint64_t) && std::has_single_bit(type_->size());
}

ir::Type AtomicObject::bitsType() const {
  return ir::integerType(8 * type_->size());
}

ir::Value* AtomicObject::toBits(ir::Value* value) {
  return isSimple(type_) ? emit_.asInteger(value) : builder_.load(bitsType(), value);
}

ir::Value* AtomicObject::fromBits(ir::Value* bits) {
  if (isSimple(type_)) return emit_.fromInteger(bits, irType(type_));
  ir::Value* slot = emit_.newSlot(type_);
  builder_.store(slot, bits);
  return slot;
}

ir::Value* AtomicObject::inMemory(ir::Value* value) {
  if (!isSimple(type_)) return value;
  ir::Value* slot = emit_.newSlot(type_);
  builder_.store(slot, value);
  return slot;
}

/// The library's functions take the size, the object, some pointers, and the order.
ir::Value* AtomicObject::callLibrary(std::string_view name, std::vector<ir::Value*> pointers, bool compares) {
  std::vector<ir::Value*> arguments = std::move(pointers);
  arguments.insert(arguments.begin(), {emit_.byteCount(type_->size()), address_});
  arguments.insert(arguments.end(), compares ? 2 : 1,
                   emit_.constant(ir::i32, static_cast<int>(MemoryOrder::Sequential)));
  ir::Signature signature;
  if (compares) signature.results.push_back(ir::i32);
  for (const ir::Value* argument : arguments) signature.parameters.push_back({argument->type});
  ir::Symbol* function = emit_.owner.runtimeFunction(name, signature, {});
  return builder_.call(emit_.function.addressOf(function), emit_.owner.module().keep(signature), arguments);
}

void AtomicObject::loadInto(ir::Value* destination) {
  if (isLockFree()) {
    builder_.store(destination,
                   builder_.load(bitsType(), address_, {isVolatile_, limitedTo(ordering_, Ordering::Acquire)}));
  } else {
    callLibrary("__atomic_load", {destination});
  }
}

ir::Value* AtomicObject::load() {
  if (isLockFree()) {
    return fromBits(builder_.load(bitsType(), address_, {isVolatile_, limitedTo(ordering_, Ordering::Acquire)}));
  }
  ir::Value* slot = emit_.newSlot(type_);
  loadInto(slot);
  return emit_.read(slot, type_);
}

void AtomicObject::store(ir::Value* value) {
  if (isLockFree()) {
    builder_.store(address_, toBits(value), {isVolatile_, limitedTo(ordering_, Ordering::Release)});
  } else {
    callLibrary("__atomic_store", {inMemory(value)});
  }
}

ir::Value* AtomicObject::exchange(ir::Value* value) {
  if (isLockFree()) {
    return fromBits(builder_.atomicRmw(ir::AtomicOperation::Exchange, address_, toBits(value), ordering_));
  }
  ir::Value* old = emit_.newSlot(type_);
  callLibrary("__atomic_exchange", {inMemory(value), old});
  return emit_.read(old, type_);
}

ir::Value* AtomicObject::compareExchange(ir::Value* expected, ir::Value* desired) {
  if (!isLockFree()) {
    ir::Value* succeeded = callLibrary("__atomic_compare_exchange", {expected, inMemory(desired)}, true);
    return emit_.isNonZero(builder_.resize(succeeded, ir::i8, false));
  }
  ir::Value* wanted = builder_.load(bitsType(), expected);
  ir::Value* found = builder_.compareExchange(address_, wanted, toBits(desired), ordering_);
  emit_.when(builder_.compare(ir::Predicate::Ne, found, wanted), [&] { builder_.store(expected, found); });
  return builder_.compare(ir::Predicate::Eq, found, wanted);
}

bool AtomicObject::canFetch(Operator op, const Type* type) {
  return type->isInteger() && !type->isBool() && atomicOperation(op);
}

AtomicObject::Change AtomicObject::fetch(Operator op, ir::Value* operand) {
  const Type* integer = emit_.owner.types().integer(type_->size(), false);
  auto compute = [&](ir::Value* old) {
    bool isNand = op == Operator::Complement;
    ir::Value* result = applyBinary(emit_, isNand ? Operator::BitAnd : op, integer, {old, integer}, {operand, integer});
    return isNand ? applyUnary(emit_, op, {result, integer}) : result;
  };
  if (!isLockFree()) return update(compute);
  ir::Value* old = builder_.atomicRmw(atomicOperation(op).value(), address_, operand, ordering_);
  ir::Value* updated = compute(old);
  return {fromBits(old), fromBits(updated)};
}

AtomicObject::Change AtomicObject::update(const std::function<ir::Value*(ir::Value* old)>& compute) {
  ir::Value* expected = emit_.newSlot(type_);
  loadInto(expected);
  ir::Block* attempt = emit_.function.createBlock();
  ir::Block* after = emit_.function.createBlock();
  emit_.continueIn(attempt);
  ir::Value* old = emit_.read(expected, type_);
  ir::Value* updated = compute(old);
  builder_.branch(compareExchange(expected, updated), after, attempt, ir::Hint::Likely);
  builder_.moveToEnd(after);
  return {old, updated};
}

}  // namespace frontend
