// Addresses, loads and stores.

#include <algorithm>

#include "frontend/ast/ir_equivalents.h"
#include "frontend/irgen/function_generator.h"

namespace frontend {

FunctionGenerator::Place FunctionGenerator::place(const Expr& lvalue) {
  AddressParts parts;
  gatherAddress(lvalue, true, parts);
  locate(lvalue.position);
  return {finishAddress(parts), lvalue.kind == ExprKind::Index ? parts.bounds.shadow : nullptr};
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
    case ExprKind::String: {
      const Symbol& named = *lvalue.symbol;
      parts.base = named.isStatic ? function_.addressOf(owner_.symbolFor(named)) : locals_[named.id];
      if (isChecked() && named.type->isArray()) parts.bounds = boundsOf(named);
      return;
    }
    case ExprKind::Dereference: parts.base = value(*lvalue.left); return;
    case ExprKind::Member:
      gatherAddress(*lvalue.left, isAccessed, parts);
      parts.offset += static_cast<int64_t>(lvalue.offset);
      return;
    case ExprKind::Index: return gatherSubscript(lvalue, isAccessed, parts);
    default: parts.base = value(lvalue);  // A struct that is not an lvalue.
  }
}

void FunctionGenerator::gatherSubscript(const Expr& element, bool isAccessed, AddressParts& parts) {
  const Expr& pointer = *element.left;
  int64_t extent = 0;
  if (pointer.kind == ExprKind::Decay) {
    const Expr& array = *pointer.left;
    gatherAddress(array, isAccessed, parts);
    if (isAccessed && array.type->isComplete() && !array.isTrailing) extent = static_cast<int64_t>(array.type->length);
  } else {
    parts.base = value(pointer);
    if (owner_.passesBounds(&symbol_)) parts.bounds = boundsOf(*pointer.symbol);
  }
  ir::Value* index = asIndex(value(*element.right), element.right->type);
  if (isChecked()) checkSubscript(element, index, isAccessed, parts);
  parts.indices.push_back(index);
  parts.dimensions.push_back({static_cast<int64_t>(element.type->size()), extent});
}

/// An `address` reads its indices as signed.
ir::Value* FunctionGenerator::asIndex(ir::Value* number, const Type* type) {
  return builder_.resize(number, type->kind <= TypeKind::Int ? ir::i32 : ir::i64, type->isSigned());
}

ir::Value* FunctionGenerator::stepPointer(ir::Value* pointer, const Type* type, Operator op, ir::Value* count,
                                          const Type* countType) {
  ir::Value* index = asIndex(count, countType);
  if (op == Operator::Subtract) {
    index = builder_.binary(ir::Op::Sub, constant(ir::i64, 0), builder_.resize(index, ir::i64, true));
  }
  return builder_.address(pointer, index, static_cast<int64_t>(type->element->size()));
}

/// A struct is read later, by whoever uses its address; only a volatile one must be read now, and once.
ir::Value* FunctionGenerator::load(const Place& from, const Expr& lvalue) {
  if (lvalue.type->isRecord() && lvalue.type->hasVolatilePart()) {
    ir::Value* snapshot = newSlot(lvalue.type);
    copyVolatile(snapshot, from.address, lvalue.type, true);
    return snapshot;
  }
  if (!lvalue.type->isScalar()) return from.address;
  ir::Value* loaded = builder_.load(irType(lvalue.type), from.address, lvalue.type->isVolatile());
  if (from.shadow) checkInitialized(from, loaded, lvalue);
  return loaded;
}

void FunctionGenerator::store(const Place& to, const Type* type, ir::Value* stored) {
  if (type->isRecord()) {
    if (type->hasVolatilePart()) return copyVolatile(to.address, stored, type, false);
    builder_.copy(to.address, stored, byteCount(type->size()));
    return;
  }
  if (to.shadow) builder_.store(builder_.address(to.address, to.shadow, 1), stored);
  builder_.store(to.address, stored, type->isVolatile());
}

/// The IR's `copy` is never volatile, so this goes word by word. Either the source is volatile or the destination is.
void FunctionGenerator::copyVolatile(ir::Value* to, ir::Value* from, const Type* record, bool isSourceVolatile) {
  int64_t wordBytes = std::min<int64_t>(record->alignment(), sizeof(int64_t));
  repeat(constant(ir::i32, static_cast<int64_t>(record->size()) / wordBytes), [&](ir::Value* index) {
    ir::Value* source = builder_.address(from, index, wordBytes);
    ir::Value* word = builder_.load(ir::integerType(8 * wordBytes), source, isSourceVolatile);
    builder_.store(builder_.address(to, index, wordBytes), word, !isSourceVolatile);
  });
}

}  // namespace frontend
