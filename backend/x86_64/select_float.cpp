// Selects the floating-point operations that x86-64 has no single instruction for.
#include "backend/x86_64/selector.h"
#include "midend/ir/evaluate.h"

namespace backend::x86_64 {
namespace {

using ir::Op;
using ir::Predicate;

int codeOf(Predicate predicate) {
  switch (predicate) {
    case Predicate::Eq: return FloatEq;
    case Predicate::Ne: return FloatNe;
    case Predicate::Lt: return FloatLt;
    default: return FloatLe;
  }
}

}  // namespace

/// All ones where the comparison holds; for scalars and vectors.
Reg X86Selector::floatMask(const Value& compare) {
  bool swaps = compare.predicate == Predicate::Gt || compare.predicate == Predicate::Ge;
  Predicate predicate = swaps ? swapped(compare.predicate) : compare.predicate;
  Reg left = reg(compare.operand(swaps ? 1 : 0));
  Reg right = reg(compare.operand(swaps ? 0 : 1));
  return builder.compute(FCmpMask, shapeOf(compare.operand(0)->type), {left, right, codeOf(predicate)});
}

/// After `ucomiss`, only "above" and "above or equal" are false for NaN, and equality would need two flags.
Condition X86Selector::compareFloats(const Value& compare) {
  if (isEquality(compare.predicate)) {
    builder.emit(op::Cmp, 4, {bitcast(floatMask(compare), 4), 0});
    return Condition::Ne;
  }
  bool swaps = compare.predicate == Predicate::Lt || compare.predicate == Predicate::Le;
  Reg left = reg(compare.operand(swaps ? 1 : 0));
  builder.emit(op::FCmp, shapeOf(compare.operand(0)->type), {left, reg(compare.operand(swaps ? 0 : 1))});
  bool isStrict = compare.predicate == Predicate::Lt || compare.predicate == Predicate::Gt;
  return isStrict ? Condition::Above : Condition::AboveEq;
}

/// A branch can test both flags, with two jumps.
Instruction* X86Selector::emitBranch(const Value* condition, Block* ifTrue, Block* ifFalse) {
  bool isFloatEquality = condition->is(Op::FCmp) && isEquality(condition->predicate) && isRedone(condition) &&
                         !condition->operand(0)->type.isWideFloat();
  if (!isFloatEquality) return Selector::emitBranch(condition, ifTrue, ifFalse);
  Reg left = reg(condition->operand(0));
  builder.emit(op::FCmp, shapeOf(condition->operand(0)->type), {left, reg(condition->operand(1))});
  return builder.emit(BranchFloatEqual, {}, {ifTrue, ifFalse}, conditionFor(condition->predicate));
}

/// A Select of floats, scalar or vector; none for a vector that is no minimum or maximum.
Reg X86Selector::selectFloatChoice(const Value& select) {
  const Value* condition = select.operand(0);
  Shape shape = shapeOf(select.type);
  Reg ifTrue = reg(select.operand(1));
  Reg ifFalse = reg(select.operand(2));
  bool comparesAlike = matches(condition, Op::FCmp) && condition->operand(0)->type == select.type;
  if (comparesAlike && (condition->predicate == Predicate::Lt || condition->predicate == Predicate::Gt)) {
    // `minss a, b` is exactly `a < b ? a : b`, for NaN and for zeros too.
    const Value* smaller = condition->operand(condition->predicate == Predicate::Lt ? 0 : 1);
    const Value* larger = condition->operand(condition->predicate == Predicate::Lt ? 1 : 0);
    if (select.operand(1) == smaller && select.operand(2) == larger) {
      return builder.compute(FMin, shape, {ifTrue, ifFalse});
    }
    if (select.operand(1) == larger && select.operand(2) == smaller) {
      return builder.compute(FMax, shape, {ifTrue, ifFalse});
    }
  }
  if (select.type.isVector()) return {};
  if (comparesAlike) {
    Reg mask = floatMask(*condition);
    if (hasAvx2_) return builder.compute(FBlend, shape, {ifFalse, ifTrue, mask});
    Reg kept = builder.compute(FAnd, shape, {ifTrue, mask});
    return builder.compute(FOr, shape, {kept, builder.compute(FAndNot, shape, {mask, ifFalse})});
  }
  Reg trueBits = bitcast(ifTrue, shape.bytes);
  Reg falseBits = bitcast(ifFalse, shape.bytes);
  return bitcast(builder.compute(op::Select, shape, {trueBits, falseBits}, setFlags(condition)), shape.bytes);
}

Reg X86Selector::selectSignChange(const Value& value) {
  int64_t signBit = ir::signedMin(value.type);
  Reg mask = constant(value.type, value.is(Op::FNeg) ? signBit : ~signBit);
  return builder.compute(value.is(Op::FNeg) ? FXor : FAnd, shapeOf(value.type), {reg(value.operand(0)), mask});
}

/// A value with its top bit set is halved, keeping the lost bit for correct rounding, then converted and doubled.
Reg X86Selector::selectUnsignedToFloat(const Value& value) {
  Opcode convert = value.type == ir::f32 ? op::IntToFloat32 : op::IntToFloat64;
  Reg source = widened(value.operand(0), false);
  Reg direct = builder.compute(convert, 8, {source});
  if (value.operand(0)->type == ir::i32) return direct;

  Shape shape = shapeOf(value.type);
  Reg half = builder.compute(op::Or, 8, {binary(op::Shr, 8, source, 1), binary(op::And, 8, source, 1)});
  Reg converted = builder.compute(convert, 8, {half});
  Reg doubledBits = bitcast(builder.compute(op::FAdd, shape, {converted, converted}), shape.bytes);
  Reg directBits = bitcast(direct, shape.bytes);
  builder.emit(op::Cmp, 8, {source, 0});
  return bitcast(builder.compute(op::Select, shape, {doubledBits, directBits}, Condition::Lt), shape.bytes);
}

/// From 2^63 up, the signed conversion gives just the top bit, and converting x - 2^63 gives the rest.
Reg X86Selector::selectFloatToUnsigned(const Value& value) {
  ir::Type type = value.operand(0)->type;
  Opcode convert = type == ir::f32 ? op::Float32ToInt : op::Float64ToInt;
  Reg source = reg(value.operand(0));
  Reg direct = builder.compute(convert, 8, {source});
  if (value.type == ir::i32) return lowHalf(direct);

  Reg reduced = builder.compute(op::FSub, shapeOf(type), {source, constant(type, ir::floatToBits(type, 0x1p63))});
  Reg rest = builder.compute(op::And, 8, {builder.compute(convert, 8, {reduced}), binary(op::Sar, 8, direct, 63)});
  return builder.compute(op::Or, 8, {direct, rest});
}

}  // namespace backend::x86_64
