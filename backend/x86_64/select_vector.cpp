// Selects lane-by-lane vector operations for SSE2 and AVX2.
#include "backend/x86_64/selector.h"
#include "backend/x86_64/target.h"
#include "midend/analysis/known_bits.h"
#include "midend/ir/evaluate.h"

namespace backend::x86_64 {
namespace {

using ir::Op;
using ir::Predicate;

constexpr LaneOpcodes laneOpcodes = {VAdd, VSub, VMul, VAnd, VOr, VXor};
constexpr MinMaxOpcodes laneMinMax = {VMinSigned, VMaxSigned, VMinUnsigned, VMaxUnsigned};
constexpr ShiftOpcodes shiftsByConstant = {VShl, VShr, VSar};
constexpr ShiftOpcodes shiftsByLane = {VShlBy, VShrBy, VSarBy};

// For `pshufd`.
constexpr int oddLanesTwice = 0b11'11'01'01;
constexpr int evenLanesFirst = 0b00'00'10'00;
constexpr int oddLanesFirst = 0b00'00'11'01;
constexpr int oddLaneBits = 0b10101010;

bool sse2Supports(Op op, ir::Type type) {
  if (type.isPointer()) return false;
  switch (op) {
    case Op::Add:
    case Op::Sub:
    case Op::And:
    case Op::Or:
    case Op::Xor:
    case Op::Shl:
    case Op::LShr:
    case Op::FAdd:
    case Op::FSub:
    case Op::FMul:
    case Op::FDiv:
    case Op::FNeg:
    case Op::FAbs:
    case Op::Sqrt:
    case Op::FCmp:
    case Op::Bitcast: return true;
    case Op::LoadInterleaved:
    case Op::StoreInterleaved: return type.bits() >= 32;
    case Op::Mul: return type.bits() >= 16;
    case Op::UMulHigh:
    case Op::SiToFp:
    case Op::FpToSi: return type.bits() == 32;
    default: return (isMinMax(op) || op == Op::AShr || op == Op::Abs || op == Op::ICmp) && type.bits() <= 32;
  }
}

bool avx2Supports(Op op, ir::Type type) {
  if (op == Op::SMulHigh) return type.scalar() == ir::i32;
  if (op == Op::LoadInterleaved || op == Op::StoreInterleaved || isRounding(op)) return !type.isPointer();
  return sse2Supports(op, type) || (type.scalar() == ir::i64 && (op == Op::ICmp || isMinMax(op)));
}

}  // namespace

void X86Target::describeVectors() {
  facts.vectorBytes = hasAvx2 ? 32 : 16;
  facts.supportsVector = hasAvx2 ? avx2Supports : sse2Supports;
  facts.hasLaneShifts = hasAvx2;
}

Reg X86Selector::selectVector(const Value& value) {
  Shape shape = shapeOf(value.type);
  switch (value.op) {
    case Op::Shl:
    case Op::LShr:
    case Op::AShr: return selectVectorShift(value);
    case Op::SMulHigh:
    case Op::UMulHigh: return multiplyHighLanes(value);
    case Op::Select: return selectVectorChoice(value);
    case Op::Unpack:
    case Op::UnpackUnsigned: return selectUnpack(value);
    case Op::Pack: return selectPack(value);
    case Op::AnyLane:
      return builder.compute(op::Zext32, 8,
                             {builder.compute(SignBits, shapeOf(value.operand(0)->type), {reg(value.operand(0))})});
    case Op::FNeg:
    case Op::FAbs: return selectSignChange(value);
    case Op::SiToFp: return builder.compute(VIntToFloat, shape, {reg(value.operand(0))});
    case Op::FpToSi: return builder.compute(VFloatToInt, shape, {reg(value.operand(0))});
    case Op::Abs: {
      Reg operand = reg(value.operand(0));
      if (hasAvx2_) return builder.compute(VAbs, shape, {operand});
      Reg sign = builder.compute(VGreater, shape, {constant(value.type, 0), operand});
      return builder.compute(VSub, shape, {builder.compute(VXor, shape, {operand, sign}), sign});
    }
    case Op::ICmp:
    case Op::FCmp: {
      bool isInverted = false;
      Reg mask = laneMask(value, isInverted);
      return isInverted ? builder.compute(VXor, shape, {mask, constant(value.type, -1)}) : mask;
    }
    default: {
      Reg left = reg(value.operand(0));
      if (value.is(Op::Mul) && shape.lane == 8) {
        auto isLong = [&](unsigned index) { return midend::knownZeros(value.operand(index)) >> 32 != UINT32_MAX; };
        return multiplyQuadwords(shape, left, reg(value.operand(1)), isLong(0), isLong(1));
      }
      return combine(value.op, value.type, left, reg(value.operand(1)));
    }
  }
}

Reg X86Selector::combine(Op op, ir::Type type, Reg left, Reg right) {
  Shape shape = shapeOf(type);
  if (op == Op::Mul && shape.lane == 8) return multiplyQuadwords(shape, left, right, true, true);
  if (op == Op::Mul && shape.lane == 4 && !hasAvx2_) return multiplyLanes(shape, left, right);
  if (!isMinMax(op)) return builder.compute(laneOpcodes[op], shape, {left, right});
  if (hasAvx2_ && shape.lane <= 4) return builder.compute(laneMinMax[op], shape, {left, right});
  Reg isLeftGreater = greaterMask(type, left, right, isUnsignedMinMax(op));
  return isMinimum(op) ? blend(shape, isLeftGreater, right, left) : blend(shape, isLeftGreater, left, right);
}

/// SSE2 multiplies only the even lanes, into 64 bits each.
Reg X86Selector::multiplyLanes(Shape shape, Reg left, Reg right) {
  auto shuffled = [&](Reg vector, int order) { return builder.compute(ShuffleDwords, shape, {vector, order}); };
  Reg odd = builder.compute(VMulWideUnsigned, shape, {shuffled(left, oddLanesTwice), shuffled(right, oddLanesTwice)});
  Reg even = builder.compute(VMulWideUnsigned, shape, {left, right});
  return builder.compute(UnpackLow, shape, {shuffled(even, evenLanesFirst), shuffled(odd, evenLanesFirst)});
}

/// The product of the lower halves, plus the cross products of any upper halves that may not be zero.
Reg X86Selector::multiplyQuadwords(Shape shape, Reg left, Reg right, bool isLeftLong, bool isRightLong) {
  Reg product = builder.compute(VMulWideUnsigned, shape, {left, right});
  for (auto [one, other, isLong] : {std::tuple(left, right, isLeftLong), std::tuple(right, left, isRightLong)}) {
    if (!isLong) continue;
    Reg cross = builder.compute(VMulWideUnsigned, shape, {builder.compute(VShr, shape, {one, 32}), other});
    product = builder.compute(VAdd, shape, {product, builder.compute(VShl, shape, {cross, 32})});
  }
  return product;
}

Reg X86Selector::multiplyHighLanes(const Value& value) {
  Shape shape = shapeOf(value.type);
  auto shuffled = [&](Reg vector, int order) { return builder.compute(ShuffleDwords, shape, {vector, order}); };
  Opcode multiply = value.is(Op::SMulHigh) ? VMulWideSigned : VMulWideUnsigned;
  Reg left = reg(value.operand(0));
  Reg right = reg(value.operand(1));
  bool isUniform = value.operand(1)->isConstant() || value.operand(1)->is(Op::Splat);
  Reg odd = builder.compute(multiply, shape,
                            {shuffled(left, oddLanesTwice), isUniform ? right : shuffled(right, oddLanesTwice)});
  Reg even = builder.compute(multiply, shape, {left, right});
  if (hasAvx2_) return builder.compute(VBlendDwords, shape, {shuffled(even, oddLanesTwice), odd, oddLaneBits});
  return builder.compute(UnpackLow, shape, {shuffled(even, oddLanesFirst), shuffled(odd, oddLanesFirst)});
}

Reg X86Selector::selectVectorShift(const Value& value) {
  Shape shape = shapeOf(value.type);
  Reg shifted = reg(value.operand(0));
  if (!value.operand(1)->isConstant()) {
    return builder.compute(shiftsByLane[value.op], shape, {shifted, reg(value.operand(1))});
  }
  unsigned count = constantShift(value);
  if (count == 0) return shifted;
  if (shape.lane == 1) return shiftBytes(value, shifted, count);
  return builder.compute(shiftsByConstant[value.op], shape, {shifted, count});
}

/// Bytes are shifted in pairs, and what crossed between them is masked off. The sign is then spread by subtracting it.
Reg X86Selector::shiftBytes(const Value& shift, Reg bytes, unsigned count) {
  Shape shape = shapeOf(shift.type);
  auto everyByte = [&](int bits) { return constant(shift.type, static_cast<int8_t>(bits)); };
  bool isLeft = shift.is(Op::Shl);
  Reg pairs = builder.compute(isLeft ? VShl : VShr, Shape(shape.bytes, 2), {bytes, count});
  Reg kept = builder.compute(VAnd, shape, {pairs, everyByte(isLeft ? 0xFF << count : 0xFF >> count)});
  if (!shift.is(Op::AShr)) return kept;
  Reg sign = everyByte(0x80 >> count);
  return builder.compute(VSub, shape, {builder.compute(VXor, shape, {kept, sign}), sign});
}

/// There is only a signed comparison, so an unsigned one first flips both sign bits.
Reg X86Selector::greaterMask(ir::Type type, Reg left, Reg right, bool isUnsigned) {
  Shape shape = shapeOf(type);
  if (isUnsigned) {
    Reg signBits = constant(type, ir::signedMin(type));
    left = builder.compute(VXor, shape, {left, signBits});
    right = builder.compute(VXor, shape, {right, signBits});
  }
  return builder.compute(VGreater, shape, {left, right});
}

/// Integers have only `==` and `>`. For the other predicates, sets `isInverted` and gives the mask of the opposite.
Reg X86Selector::laneMask(const Value& compare, bool& isInverted) {
  if (compare.is(Op::FCmp)) return floatMask(compare);
  Predicate predicate = compare.predicate;
  isInverted = predicate == Predicate::Ne || predicate == Predicate::Le || predicate == Predicate::Ge ||
               predicate == Predicate::ULe || predicate == Predicate::UGe;
  if (isInverted) predicate = inverted(predicate);
  Reg left = reg(compare.operand(0));
  Reg right = reg(compare.operand(1));
  if (predicate == Predicate::Eq) return builder.compute(VEqual, shapeOf(compare.type), {left, right});
  if (predicate == Predicate::Lt || predicate == Predicate::ULt) std::swap(left, right);
  return greaterMask(compare.type, left, right, isUnsigned(predicate));
}

Reg X86Selector::blend(Shape shape, Reg mask, Reg ifSet, Reg ifClear) {
  if (hasAvx2_) return builder.compute(VBlend, shape, {ifClear, ifSet, mask});
  Reg kept = builder.compute(VAnd, shape, {ifSet, mask});
  return builder.compute(VOr, shape, {kept, builder.compute(VAndNot, shape, {mask, ifClear})});
}

Reg X86Selector::selectVectorChoice(const Value& select) {
  if (Reg extreme = select.type.isFloat() ? selectFloatChoice(select) : Reg()) return extreme;
  const Value* condition = select.operand(0);
  bool isInverted = false;
  Reg mask = matches(condition, Op::ICmp) ? laneMask(*condition, isInverted) : reg(condition);
  const Value* ifSet = select.operand(isInverted ? 2 : 1);
  const Value* ifClear = select.operand(isInverted ? 1 : 2);
  Shape shape = shapeOf(select.type);
  if (ifClear->isConstant() && ifClear->bits() == 0) return builder.compute(VAnd, shape, {mask, reg(ifSet)});
  if (ifSet->isConstant() && ifSet->bits() == 0) return builder.compute(VAndNot, shape, {mask, reg(ifClear)});
  Reg chosen = reg(ifSet);
  return blend(shape, mask, chosen, reg(ifClear));
}

}  // namespace backend::x86_64
