#include "frontend/irgen/emitter.h"

#include "frontend/ast/ir_equivalents.h"
#include "frontend/irgen/module_generator.h"
#include "frontend/irgen/outgoing_call.h"
#include "frontend/irgen/pairs.h"

namespace frontend {
namespace {

using ir::Op;

/// Arrays of at least this size are aligned to it, for vector code.
constexpr uint32_t vectorAlignment = 16;

/// A smaller temporary usually ends up in registers, and is not worth two lifetime markers.
constexpr uint64_t smallestSharedTemporary = 64;

constexpr uint64_t smallestStaticTemporary = 64 << 10;

}  // namespace

ir::Value* Emitter::constantOf(const Type* type, Bits bits) {
  auto low = static_cast<int64_t>(bits);
  auto high = static_cast<int64_t>(bits >> 64);
  if (type->isInt128()) return holdPair(*this, type, {constant(ir::i64, low), constant(ir::i64, high)});
  if (type->kind != TypeKind::LongDouble) return constant(irType(type), low);
  return function.wideConstant(irType(type), {static_cast<uint64_t>(low), static_cast<uint64_t>(high)});
}

ir::Value* Emitter::offset(ir::Value* address, uint64_t bytes) {
  return bytes == 0 ? address : builder.offset(address, static_cast<int64_t>(bytes));
}

ir::Value* Emitter::newSlot(const Type* type, uint32_t alignment) {
  if (type->isArray() && type->size() >= vectorAlignment) alignment = std::max(alignment, vectorAlignment);
  return function.createSlot(std::max<int64_t>(static_cast<int64_t>(type->size()), 1),
                             std::max(alignment, type->alignment()));
}

ir::Value* Emitter::newTemporary(const Type* type) {
  auto size = static_cast<int64_t>(type->size());
  if (auto idle = idleStatics_.find(size); idle != idleStatics_.end()) {
    return temporaries_.emplace_back(idleStatics_.extract(idle).mapped());
  }
  if (type->isTensor() && type->size() >= smallestStaticTemporary && !isRecursive_) {
    if (ir::Variable* room = owner.staticTemporary(size)) return temporaries_.emplace_back(function.addressOf(room));
  }
  ir::Value* slot = newSlot(type);
  if (type->size() >= smallestSharedTemporary) builder.lifetimeStart(temporaries_.emplace_back(slot));
  return slot;
}

void Emitter::endTemporaries(size_t mark) {
  for (; temporaries_.size() > mark; temporaries_.pop_back()) {
    ir::Value* temporary = temporaries_.back();
    if (temporary->is(Op::Slot)) {
      builder.lifetimeEnd(temporary);
    } else {
      idleStatics_.emplace(ir::asVariable(temporary->symbol)->size, temporary);
    }
  }
}

ir::Value* Emitter::read(ir::Value* address, const Type* type) {
  ir::Access access{type->hasVolatilePart()};
  if (isSimple(type)) return builder.load(irType(type), address, access);
  if (type->isScalar()) return holdPair(*this, type, loadPair(*this, {address, type}, access));
  if (!type->isRecord() || !access.isVolatile) return address;
  ir::Value* snapshot = newTemporary(type);
  write(snapshot, type, address);
  return snapshot;
}

void Emitter::write(ir::Value* address, const Type* type, ir::Value* value) {
  ir::Access access{type->hasVolatilePart()};
  if (isSimple(type)) {
    builder.store(address, value, access);
  } else if (type->isScalar()) {
    storePair(*this, address, loadPair(*this, {value, type}), access);
  } else if (type->size() != 0) {
    builder.copy(address, value, byteCount(type->size()), access);
  }
}

ir::Value* Emitter::convert(ir::Value* operand, const Type* from, const Type* to) {
  ir::Type type = irType(to);
  if (to->isBool() && !from->isBool()) return builder.convert(Op::ZExt, isNonZero(operand), type);
  if (operand->type == type) return operand;
  if (from->isInteger() && to->isInteger()) return builder.resize(operand, type, from->isSigned());
  if (from->isInteger()) {
    if (to->isPointer()) return builder.convert(Op::IntToPtr, builder.resize(operand, ir::i64, from->isSigned()), type);
    if (from->size() < 4) return builder.convert(Op::SiToFp, builder.resize(operand, ir::i32, from->isSigned()), type);
  } else if (to->isInteger()) {
    if (from->isPointer()) return builder.resize(builder.convert(Op::PtrToInt, operand, ir::i64), type, false);
    if (to->size() < 4) return builder.resize(builder.convert(Op::FpToSi, operand, ir::i32), type, false);
  }
  return builder.convert(irConversion(from, to), operand, type);
}

ir::Value* Emitter::isNonZero(ir::Value* simple) {
  return builder.compare(ir::Predicate::Ne, simple, constant(simple->type, 0));
}

ir::Value* Emitter::asInteger(ir::Value* value) {
  if (value->type.isInteger()) return value;
  return builder.convert(value->type.isPointer() ? Op::PtrToInt : Op::Bitcast, value,
                         ir::integerType(value->type.bits()));
}

ir::Value* Emitter::fromInteger(ir::Value* value, ir::Type type) {
  value = builder.resize(value, ir::integerType(type.bits()), false);
  if (type.isInteger()) return value;
  return builder.convert(type.isPointer() ? Op::IntToPtr : Op::Bitcast, value, type);
}

ir::Value* Emitter::callHelper(std::string_view name, const Type* result, std::initializer_list<Operand> arguments) {
  std::vector<const Type*> types;
  for (const Operand& argument : arguments) types.push_back(argument.type);
  CallShape shape = owner.convention.shape(result, types, false);
  ir::Symbol* helper = owner.runtimeFunction(name, shape.signature, ir::Effects::none());
  OutgoingCall call(*this, std::move(shape), result);
  for (const Operand& argument : arguments) call.pass(argument, false);
  return call.finish(function.addressOf(helper));
}

void Emitter::continueIn(ir::Block* block) {
  builder.jump(block);
  builder.moveToEnd(block);
}

void Emitter::when(ir::Value* condition, const std::function<void()>& emitBody, ir::Hint hint) {
  ir::Block* body = function.createBlock();
  ir::Block* after = function.createBlock();
  builder.branch(condition, body, after, hint);
  builder.moveToEnd(body);
  emitBody();
  continueIn(after);
}

void Emitter::repeat(ir::Value* count, const std::function<void(ir::Value* index)>& emitBody) {
  ir::Block* before = builder.block();
  ir::Block* test = function.createBlock();
  ir::Block* body = function.createBlock();
  ir::Block* after = function.createBlock();
  continueIn(test);
  ir::Value* index = builder.phi(ir::i32);
  index->addIncoming(constant(ir::i32, 0), before);
  builder.branch(builder.compare(ir::Predicate::Lt, index, count), body, after);

  builder.moveToEnd(body);
  emitBody(index);
  ir::Value* next = builder.binaryWith(Op::Add, index, 1);
  index->addIncoming(next, builder.block());
  builder.jump(test);
  builder.moveToEnd(after);
}

}  // namespace frontend
