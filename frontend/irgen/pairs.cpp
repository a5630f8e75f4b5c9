// Operations on any scalar, each handed to the code for its kind of type.

#include "frontend/irgen/pairs.h"

#include "frontend/ast/ir_equivalents.h"

namespace frontend {
namespace {

using ir::Op;

ir::Value* convertComplex(Emitter& emit, Operand operand, const Type* to) {
  if (!operand.type->isComplex()) {
    return holdPair(emit, to, {convertScalar(emit, operand, to->part), emit.constantOf(to->part, 0)});
  }
  const Type* from = operand.type->part;
  Pair parts = loadPair(emit, operand);
  ir::Value* real = convertScalar(emit, {parts.first, from}, to->real());
  return to->isComplex() ? holdPair(emit, to, {real, emit.convert(parts.second, from, to->part)}) : real;
}

}  // namespace

Pair loadPair(Emitter& emit, Operand pair, ir::Access access) {
  ir::Type half = pair.type->isComplex() ? irType(pair.type->part) : ir::i64;
  ir::Value* first = emit.builder.load(half, pair.value, access);
  return {first, emit.builder.load(half, emit.offset(pair.value, half.bytes()), access)};
}

void storePair(Emitter& emit, ir::Value* address, Pair pair, ir::Access access) {
  emit.builder.store(address, pair.first, access);
  emit.builder.store(emit.offset(address, pair.first->type.bytes()), pair.second, access);
}

ir::Value* holdPair(Emitter& emit, const Type* type, Pair pair) {
  ir::Value* slot = emit.newSlot(type->unqualified);
  storePair(emit, slot, pair);
  return slot;
}

char modeLetter(const Type* floating) {
  if (floating->kind == TypeKind::LongDouble) return floating->isExtended ? 'x' : 't';
  return floating->kind == TypeKind::Float ? 's' : 'd';
}

ir::Value* convertScalar(Emitter& emit, Operand operand, const Type* to) {
  const Type* from = operand.type;
  if (isSimple(from) && isSimple(to)) return emit.convert(operand.value, from, to);
  if (from->unqualified == to->unqualified) return operand.value;
  if (to->isBool()) return emit.builder.convert(Op::ZExt, isNonZero(emit, operand), irType(to));
  return from->isComplex() || to->isComplex() ? convertComplex(emit, operand, to) : convertInt128(emit, operand, to);
}

ir::Value* isNonZero(Emitter& emit, Operand operand) {
  if (isSimple(operand.type)) return emit.isNonZero(operand.value);
  Pair pair = loadPair(emit, operand);
  if (pair.first->type.isInteger()) return emit.isNonZero(emit.builder.binary(Op::Or, pair.first, pair.second));
  ir::Value* first = emit.isNonZero(pair.first);
  return emit.builder.binary(Op::Or, first, emit.isNonZero(pair.second));
}

ir::Value* applyUnary(Emitter& emit, Operator op, Operand operand) {
  const Type* type = operand.type;
  if (op == Operator::Plus) return operand.value;
  if (type->isComplex()) {
    Pair parts = loadPair(emit, operand);
    ir::Value* real = op == Operator::Negate ? applyUnary(emit, op, {parts.first, type->part}) : parts.first;
    return holdPair(emit, type, {real, applyUnary(emit, Operator::Negate, {parts.second, type->part})});
  }
  if (type->isFloating()) return emit.builder.unary(Op::FNeg, operand.value);
  if (op == Operator::Complement) {
    return applyBinary(emit, Operator::BitXor, type, operand, {emit.constantOf(type, -1), type});
  }
  return applyBinary(emit, Operator::Subtract, type, {emit.constantOf(type, 0), type}, operand);
}

ir::Value* applyBinary(Emitter& emit, Operator op, const Type* type, Operand left, Operand right) {
  if (type->isComplex()) return applyToComplex(emit, op, type, left, right);
  if (type->isInt128()) return applyToInt128(emit, op, left, right);
  ir::Value* second = right.type->isInt128() ? loadPair(emit, right).first : right.value;
  if (isShift(op)) second = emit.builder.resize(second, left.value->type, false);
  return emit.builder.binary(irOp(op, type), left.value, second);
}

ir::Value* compareScalars(Emitter& emit, Operator op, Operand left, Operand right) {
  if (left.type->isInt128()) return compareInt128(emit, op, left, right);
  ir::Predicate predicate = irPredicate(op, left.type);
  if (!left.type->isComplex() && !right.type->isComplex()) {
    return emit.builder.compare(predicate, left.value, right.value);
  }
  Pair a = partsOf(emit, left);
  Pair b = partsOf(emit, right);
  ir::Value* real = emit.builder.compare(predicate, a.first, b.first);
  ir::Value* imaginary = emit.builder.compare(predicate, a.second, b.second);
  return emit.builder.binary(op == Operator::Equal ? Op::And : Op::Or, real, imaginary);
}

}  // namespace frontend
