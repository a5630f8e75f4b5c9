// __int128 as two words. Division and conversions to and from floating point call gcc's helpers.

#include <fmt/core.h>

#include "frontend/ast/ir_equivalents.h"
#include "frontend/irgen/pairs.h"

namespace frontend {
namespace {

using ir::Op;
using ir::Predicate;

constexpr int64_t wordBits = 64;

/// 1 if `a` is below `b`, and else 0.
ir::Value* borrow(ir::Builder& builder, ir::Value* a, ir::Value* b) {
  return builder.convert(Op::ZExt, builder.compare(Predicate::ULt, a, b), ir::i64);
}

Pair add(ir::Builder& builder, Pair a, Pair b) {
  ir::Value* low = builder.binary(Op::Add, a.first, b.first);
  ir::Value* high = builder.binary(Op::Add, a.second, b.second);
  return {low, builder.binary(Op::Add, high, borrow(builder, low, a.first))};
}

Pair subtract(ir::Builder& builder, Pair a, Pair b) {
  ir::Value* low = builder.binary(Op::Sub, a.first, b.first);
  ir::Value* high = builder.binary(Op::Sub, a.second, b.second);
  return {low, builder.binary(Op::Sub, high, borrow(builder, a.first, b.first))};
}

Pair multiply(ir::Builder& builder, Pair a, Pair b) {
  ir::Value* low = builder.binary(Op::Mul, a.first, b.first);
  ir::Value* high = builder.binary(Op::UMulHigh, a.first, b.first);
  high = builder.binary(Op::Add, high, builder.binary(Op::Mul, a.first, b.second));
  return {low, builder.binary(Op::Add, high, builder.binary(Op::Mul, a.second, b.first))};
}

/// Bits leave the word `from` and enter the word `into`. The result is in that order too.
Pair shift(ir::Builder& builder, Op op, ir::Value* from, ir::Value* into, ir::Value* count) {
  Op forth = op == Op::Shl ? Op::Shl : Op::LShr;
  Op back = op == Op::Shl ? Op::LShr : Op::Shl;
  ir::Value* part = builder.binaryWith(Op::And, count, wordBits - 1);
  ir::Value* moved = builder.binary(op, from, part);
  // In two steps, because a shift by the whole width is undefined.
  ir::Value* crossing = builder.binaryWith(back, from, 1);
  crossing = builder.binary(back, crossing, builder.binaryWith(Op::Xor, part, wordBits - 1));
  ir::Value* joined = builder.binary(Op::Or, builder.binary(forth, into, part), crossing);
  ir::Value* emptied = op == Op::AShr ? builder.binaryWith(op, from, wordBits - 1) : builder.constant(ir::i64, 0);
  ir::Value* isFar = builder.compare(Predicate::UGe, count, builder.constant(ir::i64, wordBits));
  return {builder.select(isFar, emptied, moved), builder.select(isFar, moved, joined)};
}

Pair apply(ir::Builder& builder, Op op, Pair a, Pair b) {
  switch (op) {
    case Op::Add: return add(builder, a, b);
    case Op::Sub: return subtract(builder, a, b);
    case Op::Mul: return multiply(builder, a, b);
    case Op::Shl: return shift(builder, op, a.first, a.second, b.first);
    case Op::LShr:
    case Op::AShr: {
      Pair shifted = shift(builder, op, a.second, a.first, b.first);
      return {shifted.second, shifted.first};
    }
    default: return {builder.binary(op, a.first, b.first), builder.binary(op, a.second, b.second)};
  }
}

}  // namespace

Pair extendToPair(Emitter& emit, Operand integer) {
  if (integer.type->isInt128()) return loadPair(emit, integer);
  bool isSigned = integer.type->isSigned();
  ir::Value* low = emit.builder.resize(emit.asInteger(integer.value), ir::i64, isSigned);
  return {low, isSigned ? emit.builder.binaryWith(Op::AShr, low, wordBits - 1) : emit.constant(ir::i64, 0)};
}

ir::Value* convertInt128(Emitter& emit, Operand operand, const Type* to) {
  const Type* from = operand.type;
  if (from->isFloating()) {
    return emit.callHelper(fmt::format("__fix{}{}fti", to->isSigned() ? "" : "uns", modeLetter(from)), to, {operand});
  }
  if (to->isFloating()) {
    return emit.callHelper(fmt::format("__float{}ti{}f", from->isSigned() ? "" : "un", modeLetter(to)), to, {operand});
  }
  Pair words = extendToPair(emit, operand);
  return to->isInt128() ? holdPair(emit, to, words) : emit.fromInteger(words.first, irType(to));
}

ir::Value* applyToInt128(Emitter& emit, Operator op, Operand left, Operand right) {
  const Type* type = left.type->unqualified;
  if (op == Operator::Divide || op == Operator::Remainder) {
    std::string name = fmt::format("__{}{}ti3", type->isSigned() ? "" : "u", op == Operator::Divide ? "div" : "mod");
    return emit.callHelper(name, type, {left, right});
  }
  Pair a = loadPair(emit, left);
  Pair b = extendToPair(emit, right);
  return holdPair(emit, type, apply(emit.builder, irOp(op, type), a, b));
}

ir::Value* compareInt128(Emitter& emit, Operator op, Operand left, Operand right) {
  ir::Builder& builder = emit.builder;
  Pair a = loadPair(emit, left);
  Pair b = loadPair(emit, right);
  Predicate predicate = irPredicate(op, left.type);
  if (isEquality(predicate)) {
    Pair difference = apply(builder, Op::Xor, a, b);
    return builder.compare(predicate, builder.binary(Op::Or, difference.first, difference.second),
                           emit.constant(ir::i64, 0));
  }
  constexpr int toUnsigned = static_cast<int>(Predicate::ULt) - static_cast<int>(Predicate::Lt);
  Predicate ofLow =
      isUnsigned(predicate) ? predicate : static_cast<Predicate>(static_cast<int>(predicate) + toUnsigned);
  // The high words decide, unless they are equal.
  ir::Value* areEqual = builder.compare(Predicate::Eq, a.second, b.second);
  ir::Value* byLow = builder.compare(ofLow, a.first, b.first);
  return builder.select(areEqual, byLow, builder.compare(predicate, a.second, b.second));
}

}  // namespace frontend
