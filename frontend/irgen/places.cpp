// Addresses, loads and stores.

#include "frontend/irgen/atomic_object.h"
#include "frontend/irgen/bit_fields.h"
#include "frontend/irgen/function_generator.h"
#include "frontend/irgen/pairs.h"

namespace frontend {

Place FunctionGenerator::place(const Expr& lvalue) {
  AddressParts parts;
  gatherAddress(lvalue, true, parts);
  locate(lvalue.position);
  return {finishAddress(parts), lvalue.type, lvalue.member ? lvalue.member->bits : BitField(),
          lvalue.kind == ExprKind::Index || lvalue.type->isArray() ? parts.bounds : ArrayBounds()};
}

ir::Value* FunctionGenerator::addressOf(const Expr& lvalue) {
  AddressParts parts;
  gatherAddress(lvalue, false, parts);
  if (owner_.describer) owner_.describer->noteShared(parts.base);
  return finishAddress(parts);
}

ir::Value* FunctionGenerator::finishAddress(const AddressParts& parts) {
  if (parts.indices.empty() && parts.offset == 0) return parts.base;
  return builder_.address(parts.base, parts.indices, parts.dimensions, parts.offset);
}

/// An address that is only formed, and not accessed, may lie just past its array.
void FunctionGenerator::gatherAddress(const Expr& lvalue, bool isAccessed, AddressParts& parts) {
  switch (lvalue.kind) {
    case ExprKind::CompoundLiteral:
      if (!lvalue.symbol->isStatic) defineLocal(*lvalue.symbol);
      [[fallthrough]];
    case ExprKind::Name:
    case ExprKind::String:
      parts.base = addressOf(*lvalue.symbol);
      if (isChecked() && lvalue.symbol->type->isArray()) parts.bounds = boundsOf(*lvalue.symbol);
      return;
    case ExprKind::Dereference: parts.base = value(*lvalue.left); return;
    case ExprKind::Member:
      gatherAddress(*lvalue.left, isAccessed, parts);
      parts.offset += static_cast<int64_t>(lvalue.offset);
      return;
    case ExprKind::Index: return gatherSubscript(lvalue, isAccessed, parts);
    default:  // A struct, a complex number or a tensor that is not an lvalue.
      parts.base = value(lvalue);
      if (isChecked() && lvalue.type->isArray()) parts.bounds = boundsOf(lvalue.type, false);
  }
}

void FunctionGenerator::gatherSubscript(const Expr& element, bool isAccessed, AddressParts& parts) {
  const Expr& pointer = *element.left;
  int64_t extent = 0;
  if (pointer.kind == ExprKind::Decay) {
    const Expr& array = *pointer.left;
    gatherAddress(array, isAccessed, parts);
    if (isAccessed && array.type->hasConstantLength() && !array.isTrailing) {
      extent = static_cast<int64_t>(array.type->length);
    }
  } else {
    parts.base = value(pointer);
    if (owner_.passesBounds(&symbol_)) parts.bounds = boundsOf(*pointer.symbol);
  }
  ir::Value* index = asIndex(operand(*element.right));
  if (isChecked()) checkSubscript(element, index, isAccessed, parts);
  bool isVariable = element.type->sizeVariable != nullptr;
  parts.indices.push_back(isVariable ? inBytes(index, element.type) : index);
  parts.dimensions.push_back(isVariable ? ir::Dimension()
                                        : ir::Dimension{static_cast<int64_t>(element.type->size()), extent});
}

/// An `address` reads its indices as signed.
ir::Value* FunctionGenerator::asIndex(Operand number) {
  if (number.type->isInt128()) return loadPair(emit_, number).first;
  return builder_.resize(number.value, number.type->kind <= TypeKind::Int ? ir::i32 : ir::i64, number.type->isSigned());
}

ir::Value* FunctionGenerator::sizeOf(const Type* type) {
  return type->sizeVariable ? builder_.load(ir::i64, addressOf(*type->sizeVariable)) : emit_.byteCount(type->size());
}

ir::Value* FunctionGenerator::inBytes(ir::Value* index, const Type* element) {
  index = builder_.resize(index, ir::i64, true);
  return builder_.binary(ir::Op::Mul, index, sizeOf(element));
}

ir::Value* FunctionGenerator::stepPointer(Operand pointer, Operator op, Operand count) {
  const Type* element = pointer.type->element;
  ir::Value* index = asIndex(count);
  if (op == Operator::Subtract) {
    index = builder_.binary(ir::Op::Sub, constant(ir::i64, 0), builder_.resize(index, ir::i64, true));
  }
  if (element->sizeVariable) return builder_.address(pointer.value, inBytes(index, element), 1);
  return builder_.address(pointer.value, index, static_cast<int64_t>(element->size()));
}

ir::Value* FunctionGenerator::load(const Place& from) {
  if (from.field.width != 0) return readBitField(emit_, from.address, from.type, from.field);
  if (from.type->isAtomic() && from.type->isComplete()) return AtomicObject(emit_, from.address, from.type).load();
  return emit_.read(from.address, from.type);
}

ir::Value* FunctionGenerator::load(const Place& from, const Expr& lvalue) {
  ir::Value* loaded = load(from);
  if (from.bounds.shadow && !from.type->isArray()) checkInitialized(from, loaded, lvalue);
  return loaded;
}

void FunctionGenerator::store(const Place& to, ir::Value* stored) {
  if (to.field.width != 0) return writeBitField(emit_, to.address, to.type, to.field, stored);
  if (to.type->isAtomic()) return AtomicObject(emit_, to.address, to.type).store(stored);
  if (to.bounds.shadow) builder_.store(builder_.address(to.address, to.bounds.shadow, 1), stored);
  emit_.write(to.address, to.type, stored);
}

}  // namespace frontend
