#include "midend/utils/emit.h"

#include <bit>

#include "midend/ir/evaluate.h"

namespace midend {

using namespace ir;

int64_t identityOf(Op op, Type type) {
  switch (op) {
    case Op::Mul:
    case Op::SDiv:
    case Op::UDiv: return 1;
    case Op::And:
    case Op::UMin: return -1;
    case Op::SMin: return signedMax(type);
    case Op::SMax: return signedMin(type);
    default: return 0;
  }
}

Value* emitBinary(Builder& builder, Op op, Value* left, Value* right) {
  Type type = left->type;
  if (left->isConstant() && right->isConstant()) {
    if (std::optional<int64_t> bits = evaluateBinary(op, type, left->bits(), right->bits())) {
      return builder.constant(type, *bits);
    }
  }
  if (left->isConstant() && isCommutative(op)) std::swap(left, right);
  bool hasIdentity = isAssociative(op) || isShift(op) || op == Op::Sub || op == Op::SDiv || op == Op::UDiv;
  if (hasIdentity && right->isConstant(identityOf(op, type))) return left;
  if (op == Op::Sub && right->isConstant()) return builder.binaryWith(Op::Add, left, wrappingNegate(right->bits()));
  if ((op == Op::Mul || op == Op::UDiv) && right->isConstant() &&
      std::has_single_bit(asUnsigned(type, right->bits()))) {
    return builder.binaryWith(op == Op::Mul ? Op::Shl : Op::LShr, left,
                              std::countr_zero(asUnsigned(type, right->bits())));
  }
  return builder.binary(op, left, right);
}

Value* emitBinaryWith(Builder& builder, Op op, Value* left, int64_t right) {
  return emitBinary(builder, op, left, builder.constant(left->type, right));
}

Value* emitResize(Builder& builder, Value* value, Type to, bool isSigned) {
  if (!value->isConstant()) return builder.resize(value, to, isSigned);
  return builder.constant(to, isSigned ? value->bits() : static_cast<int64_t>(asUnsigned(value->type, value->bits())));
}

Value* emitByteSwap(Builder& builder, Value* value) {
  if (value->type != i16) return builder.unary(Op::ByteSwap, value);
  Value* swapped = builder.unary(Op::ByteSwap, builder.resize(value, i32, false));
  return builder.resize(builder.binaryWith(Op::LShr, swapped, i16.bits()), i16, false);
}

Value* emitNot(Builder& builder, Value* condition) {
  if (condition->is(Op::ICmp)) {
    return builder.compare(inverted(condition->predicate), condition->operand(0), condition->operand(1));
  }
  return emitBinaryWith(builder, Op::Xor, condition, -1);
}

Value* emitScaledAdd(Builder& builder, Value* sum, Value* value, int64_t factor) {
  if (!sum && factor != -1) return emitBinaryWith(builder, Op::Mul, value, factor);
  if (!sum) sum = builder.constant(value->type, 0);
  Value* scaled = emitBinaryWith(builder, Op::Mul, value, static_cast<int64_t>(magnitude(factor)));
  return emitBinary(builder, factor < 0 ? Op::Sub : Op::Add, sum, scaled);
}

Value* emitLinear(Builder& builder, const Linear& sum) {
  Value* total = nullptr;
  for (bool positive : {true, false}) {
    for (auto [value, factor] : sum.terms()) {
      if ((factor > 0) == positive) {
        total = emitScaledAdd(builder, total, builder.resize(value, sum.type(), true), factor);
      }
    }
  }
  return total ? emitBinaryWith(builder, Op::Add, total, sum.constant()) : builder.constant(sum.type(), sum.constant());
}

}  // namespace midend
