// The builtins that add, subtract or multiply integers of any types, and say whether the result fits a third.

#include "frontend/ast/ir_equivalents.h"
#include "frontend/irgen/builtins.h"
#include "frontend/irgen/pairs.h"

namespace frontend {
namespace {

using enum Operator;
using ir::Op;

struct Outcome {
  ir::Value* result;
  ir::Value* overflows;
};

/// For three 64-bit types with one signedness.
Outcome inOneWord(Emitter& emit, Operator op, const Type* type, ir::Value* a, ir::Value* b) {
  ir::Builder& builder = emit.builder;
  ir::Value* zero = emit.constant(ir::i64, 0);
  ir::Value* result = builder.binary(irOp(op, type), a, b);
  if (op == Multiply) {
    ir::Value* high = builder.binary(type->isSigned() ? Op::SMulHigh : Op::UMulHigh, a, b);
    return {result, builder.compare(ir::Predicate::Ne, high,
                                    type->isSigned() ? builder.binaryWith(Op::AShr, result, 63) : zero)};
  }
  if (!type->isSigned()) {
    return {result, builder.compare(ir::Predicate::ULt, op == Add ? result : a, op == Add ? a : b)};
  }
  // The result must lie below `a` exactly if `b` should take it there.
  ir::Value* hasFallen = builder.compare(ir::Predicate::Lt, result, a);
  return {result, builder.binary(Op::Xor, hasFallen,
                                 builder.compare(op == Add ? ir::Predicate::Lt : ir::Predicate::Gt, b, zero))};
}

/// `wide` has twice the bits of any of the three types. A product that wraps in it cannot wrap into the result's range.
Outcome inWiderType(Emitter& emit, Operator op, const Type* wide, Operand left, Operand right, const Type* type) {
  Operand a{convertScalar(emit, left, wide), wide};
  Operand b{convertScalar(emit, right, wide), wide};
  Operand exact{applyBinary(emit, op, wide, a, b), wide};
  ir::Value* result = convertScalar(emit, exact, type);
  return {result, compareScalars(emit, NotEqual, exact, {convertScalar(emit, {result, type}, wide), wide})};
}

/// Where one of the types is an __int128 there is no wider one, so this works on signs and magnitudes.
class SignedMagnitudes {
 public:
  explicit SignedMagnitudes(Emitter& emit) : emit_(emit), wide_(emit.owner.types().basic(TypeKind::UnsignedInt128)) {}

  Outcome compute(Operator op, Operand left, Operand right, const Type* type) {
    Number a = split(left);
    Number b = split(right);
    if (op == Subtract) b.isNegative = logic(Op::Xor, b.isNegative, emit_.constant(ir::i1, 1));
    ir::Value* isHuge = nullptr;
    Number exact = op == Multiply ? multiply(a, b, isHuge) : add(a, b, isHuge);
    ir::Value* result = convertScalar(emit_, negatedIf(exact.isNegative, exact.magnitude), type);
    Number kept = split({result, type});
    ir::Value* signDiffers = logic(Op::Xor, kept.isNegative, exact.isNegative);
    signDiffers = logic(Op::And, signDiffers, isNonZero(emit_, exact.magnitude));
    ir::Value* differs = logic(Op::Or, signDiffers, compareScalars(emit_, NotEqual, kept.magnitude, exact.magnitude));
    return {result, logic(Op::Or, isHuge, differs)};
  }

 private:
  struct Number {
    ir::Value* isNegative;
    Operand magnitude;
  };

  ir::Value* logic(Op op, ir::Value* a, ir::Value* b) { return emit_.builder.binary(op, a, b); }
  Operand apply(Operator op, Operand a, Operand b) { return {applyBinary(emit_, op, wide_, a, b), wide_}; }

  Operand negatedIf(ir::Value* condition, Operand value) {
    ir::Value* mask = emit_.builder.convert(Op::SExt, condition, ir::i64);
    Operand ones{holdPair(emit_, wide_, {mask, mask}), wide_};
    return apply(Subtract, apply(BitXor, value, ones), ones);
  }

  Number split(Operand value) {
    ir::Value* isNegative = compareScalars(emit_, Less, value, {emit_.constantOf(value.type, 0), value.type});
    return {isNegative, negatedIf(isNegative, {convertScalar(emit_, value, wide_), wide_})};
  }

  /// These two set `isHuge` if the magnitude needs more than 128 bits.
  Number add(const Number& a, const Number& b, ir::Value*& isHuge) {
    ir::Value* subtracts = logic(Op::Xor, a.isNegative, b.isNegative);
    Operand sum = apply(Add, a.magnitude, negatedIf(subtracts, b.magnitude));
    ir::Value* flips = logic(Op::And, subtracts, compareScalars(emit_, Less, a.magnitude, b.magnitude));
    ir::Value* carries = compareScalars(emit_, Less, sum, a.magnitude);
    isHuge = logic(Op::And, carries, logic(Op::Xor, subtracts, emit_.constant(ir::i1, 1)));
    return {logic(Op::Xor, a.isNegative, flips), negatedIf(flips, sum)};
  }

  Number multiply(const Number& a, const Number& b, ir::Value*& isHuge) {
    Operand product = apply(Multiply, a.magnitude, b.magnitude);
    ir::Value* isZero = logic(Op::Xor, isNonZero(emit_, a.magnitude), emit_.constant(ir::i1, 1));
    Pair one{emit_.builder.convert(Op::ZExt, isZero, ir::i64), emit_.constant(ir::i64, 0)};
    Operand quotient = apply(Divide, product, apply(BitOr, a.magnitude, {holdPair(emit_, wide_, one), wide_}));
    ir::Value* differs = compareScalars(emit_, NotEqual, quotient, b.magnitude);
    isHuge = logic(Op::And, differs, isNonZero(emit_, a.magnitude));
    return {logic(Op::Xor, a.isNegative, b.isNegative), product};
  }

  Emitter& emit_;
  const Type* wide_;
};

Outcome compute(Emitter& emit, Operator op, Operand left, Operand right, const Type* type) {
  uint64_t widest = std::max({left.type->size(), right.type->size(), type->size()});
  auto isLikeResult = [&](Operand operand) {
    return operand.type->size() == widest && operand.type->isSigned() == type->isSigned();
  };
  if (widest == 8 && type->size() == 8 && isLikeResult(left) && isLikeResult(right)) {
    return inOneWord(emit, op, type, left.value, right.value);
  }
  if (widest > 8) return SignedMagnitudes(emit).compute(op, left, right, type);
  return inWiderType(emit, op, emit.owner.types().integer(widest < 8 ? 8 : 16, true), left, right, type);
}

}  // namespace

ir::Value* computeWithOverflow(Emitter& emit, Operator op, Operand left, Operand right, Operand resultPointer) {
  const Type* type = resultPointer.type->element;
  Outcome outcome = compute(emit, op, left, right, type->unqualified);
  emit.write(resultPointer.value, type, outcome.result);
  return outcome.overflows;
}

}  // namespace frontend
