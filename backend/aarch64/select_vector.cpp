// Selects lane-by-lane vector operations for NEON.
#include "backend/aarch64/selector.h"
#include "backend/aarch64/target.h"

namespace backend::aarch64 {
namespace {

using ir::Op;
using ir::Predicate;

constexpr LaneOpcodes laneOpcodes = {VAdd, VSub, VMul, VAnd, VOr, VXor};
constexpr MinMaxOpcodes laneMinMax = {VMinSigned, VMaxSigned, VMinUnsigned, VMaxUnsigned};

bool neonSupports(Op op, ir::Type type) {
  if (type.isPointer() || isDivision(op) || infoOf(op).result == ir::TypeRule::Word) return false;
  if (op == Op::Mul) return type.bits() <= 32;
  if (op == Op::SMulHigh || op == Op::UMulHigh) return type.bits() == 32;
  bool keepsWidth = op >= Op::SiToFp && op <= Op::Bitcast;
  return isBinary(op) || isUnary(op) || isCompare(op) || keepsWidth || op == Op::LoadInterleaved ||
         op == Op::StoreInterleaved;
}

}  // namespace

void ArmTarget::describeVectors() {
  facts.vectorBytes = 16;
  facts.supportsVector = neonSupports;
  facts.hasLaneShifts = true;
}

Reg ArmSelector::selectVector(const Value& value) {
  Shape shape = shapeOf(value.type);
  auto unary = [&](Opcode opcode) { return builder.compute(opcode, shape, {reg(value.operand(0))}); };
  if (Reg widening = selectWidening(value)) return widening;
  switch (value.op) {
    case Op::Add:
    case Op::Sub: return selectVectorSum(value);
    case Op::Mul:
    case Op::FMul: return selectVectorProduct(value);
    case Op::Shl:
    case Op::LShr:
    case Op::AShr:
    case Op::SMulHigh:
    case Op::UMulHigh: return selectVectorShift(value);
    case Op::Select: return selectVectorChoice(value);
    case Op::Unpack:
    case Op::UnpackUnsigned: return selectUnpack(value);
    case Op::Pack: return selectPack(value);
    case Op::AnyLane: {
      Reg mask = reg(value.operand(0));
      return extract(ir::i64.withLanes(2), builder.compute(Umaxp, Shape(16, 1), {mask, mask}), 0);
    }
    case Op::Abs: return unary(VAbs);
    case Op::FNeg: return unary(FNeg);
    case Op::FAbs: return unary(FAbs);
    case Op::SiToFp: return unary(VSignedToFloat);
    case Op::UiToFp: return unary(VUnsignedToFloat);
    case Op::FpToSi: return unary(VFloatToSigned);
    case Op::FpToUi: return unary(VFloatToUnsigned);
    case Op::ICmp:
    case Op::FCmp: {
      bool isInverted = false;
      Reg mask = laneMask(value, isInverted);
      return isInverted ? builder.compute(VNot, shape, {mask}) : mask;
    }
    default: break;
  }
  if (isComplement(&value)) return unary(VNot);
  for (unsigned index = 0; index < 2 && value.is(Op::And); ++index) {
    const Value* term = value.operand(index);
    if (!matches(term, Op::Xor) || !isComplement(term)) continue;
    return builder.compute(VBic, shape, {reg(value.operand(1 - index)), reg(term->operand(0))});
  }
  Reg left = reg(value.operand(0));
  return combine(value.op, shape, left, reg(value.operand(1)));
}

Reg ArmSelector::combine(Op op, Shape shape, Reg left, Reg right) {
  if (!isMinMax(op)) return builder.compute(laneOpcodes[op], shape, {left, right});
  if (shape.lane <= 4) return builder.compute(laneMinMax[op], shape, {left, right});
  Reg isLeftGreater = builder.compute(isUnsignedMinMax(op) ? VAbove : VGreater, shape, {left, right});
  if (isMinimum(op)) std::swap(left, right);
  return builder.compute(VBsl, shape, {isLeftGreater, left, right});
}

/// The scalar that a vector repeats, if it is in a vector register and the splat would be made in this loop.
Reg ArmSelector::scalarOf(const Value* vector) {
  if (!matches(vector, Op::Splat) || vector->operand(0)->isConstant()) return {};
  Reg scalar = reg(vector->operand(0));
  return function.bankOf(scalar) == Bank::Vector ? scalar : Reg();
}

Reg ArmSelector::selectVectorProduct(const Value& value) {
  Shape shape = shapeOf(value.type);
  for (unsigned index = 0; index < 2; ++index) {
    if (Reg scalar = scalarOf(value.operand(index))) {
      return builder.compute(value.is(Op::Mul) ? VMulByLane : VFMulByLane, shape,
                             {reg(value.operand(1 - index)), scalar});
    }
  }
  Reg left = reg(value.operand(0));
  return combine(value.op, shape, left, reg(value.operand(1)));
}

/// `other` plus or minus `term`, if that is a product or a right shift, whose instruction can also accumulate.
Reg ArmSelector::accumulate(const Value& sum, const Value* other, const Value* term) {
  // Accumulating overwrites the other term, so it would need a copy if that is still wanted.
  if (!absorbs(term) || !(absorbs(other) || other->is(Op::Phi))) return {};
  Shape shape = shapeOf(sum.type);
  bool adds = sum.is(Op::Add);
  if (term->is(Op::Mul)) {
    for (unsigned factor = 0; factor < 2; ++factor) {
      Reg scalar = scalarOf(term->operand(factor));
      if (!scalar) continue;
      return builder.compute(adds ? VMlaByLane : VMlsByLane, shape,
                             {reg(other), reg(term->operand(1 - factor)), scalar});
    }
    return builder.compute(adds ? VMla : VMls, shape, {reg(other), reg(term->operand(0)), reg(term->operand(1))});
  }
  std::optional<Shifted> shifted = adds ? asShifted(*term) : std::nullopt;
  if (!shifted) return {};
  return builder.compute(shifted->isSigned ? VSsra : VUsra, shape, {reg(other), shifted->vector, shifted->count});
}

Reg ArmSelector::selectVectorSum(const Value& value) {
  Shape shape = shapeOf(value.type);
  const Value* left = value.operand(0);
  const Value* right = value.operand(1);
  if (value.is(Op::Sub) && left->isConstant(0)) return builder.compute(VNeg, shape, {reg(right)});
  if (Reg sum = accumulate(value, left, right)) return sum;
  if (Reg sum = value.is(Op::Add) ? accumulate(value, right, left) : Reg()) return sum;
  // x - q * d is the end of every remainder, where x has other users but is dead afterwards.
  if (value.is(Op::Sub) && absorbs(right, Op::Mul) && matches(left, left->op)) {
    return builder.compute(VMls, shape, {reg(left), reg(right->operand(0)), reg(right->operand(1))});
  }
  Reg first = reg(left);
  return combine(value.op, shape, first, reg(right));
}

/// `sqdmulh` gives the high half of twice the product, and is exact unless both factors are the lowest value.
std::optional<ArmSelector::Shifted> ArmSelector::asShifted(const Value& value) {
  auto isDoubling = [](const Value& product) {
    return product.is(Op::SMulHigh) && product.operand(1)->isConstant() && product.operand(1)->bits() != INT32_MIN;
  };
  auto doubled = [&](const Value& product) {
    return builder.compute(VSqdmulh, shapeOf(product.type), {reg(product.operand(0)), reg(product.operand(1))});
  };
  if (isDoubling(value)) return Shifted{doubled(value), 1, true};
  if ((!value.is(Op::LShr) && !value.is(Op::AShr)) || constantShift(value) == 0) return std::nullopt;
  const Value* source = value.operand(0);
  if (value.is(Op::AShr) && absorbs(source, Op::SMulHigh) && isDoubling(*source)) {
    return Shifted{doubled(*source), constantShift(value) + 1, true};
  }
  return Shifted{reg(source), constantShift(value), value.is(Op::AShr)};
}

Reg ArmSelector::selectVectorShift(const Value& value) {
  Shape shape = shapeOf(value.type);
  if (std::optional<Shifted> shifted = asShifted(value)) {
    return builder.compute(shifted->isSigned ? VSar : VShr, shape, {shifted->vector, shifted->count});
  }
  Reg left = reg(value.operand(0));
  if (isShift(value.op) && value.operand(1)->isConstant()) {
    return constantShift(value) == 0 ? left : builder.compute(VShl, shape, {left, constantShift(value)});
  }
  Reg right = reg(value.operand(1));
  if (value.is(Op::Shl)) return builder.compute(VUshl, shape, {left, right});
  // A negative count shifts to the right.
  if (isShift(value.op)) {
    return builder.compute(value.is(Op::AShr) ? VSshl : VUshl, shape, {left, builder.compute(VNeg, shape, {right})});
  }
  // A high multiply takes the odd words of the wide products.
  Reg lower = builder.compute(value.is(Op::SMulHigh) ? VSmull : VUmull, shape, {left, right});
  return builder.compute(Uzp2, shape,
                         {lower, builder.compute(value.is(Op::SMulHigh) ? VSmull2 : VUmull2, shape, {left, right})});
}

/// Sets `isInverted` if the mask that it gives is that of the opposite comparison.
Reg ArmSelector::laneMask(const Value& compare, bool& isInverted) {
  Shape shape = shapeOf(compare.type);
  Predicate predicate = compare.predicate;
  bool isFloat = compare.is(Op::FCmp);
  const Value* first = compare.operand(0);
  if (!isFloat && isEquality(predicate) && compare.operand(1)->isConstant(0)) {
    isInverted = predicate == Predicate::Eq;
    if (absorbs(first, Op::And)) return builder.compute(VTest, shape, {reg(first->operand(0)), reg(first->operand(1))});
    if (!isInverted) return builder.compute(VTest, shape, {reg(first), reg(first)});
  }
  Reg left = reg(first);
  Reg right = reg(compare.operand(1));
  isInverted = predicate == Predicate::Ne;
  if (isEquality(predicate)) return builder.compute(isFloat ? VFEqual : VEqual, shape, {left, right});
  if (predicate == Predicate::Lt || predicate == Predicate::Le || predicate == Predicate::ULt ||
      predicate == Predicate::ULe) {
    std::swap(left, right);
    predicate = swapped(predicate);
  }
  bool isStrict = predicate == Predicate::Gt || predicate == Predicate::UGt;
  if (isFloat) return builder.compute(isStrict ? VFGreater : VFGreaterEq, shape, {left, right});
  if (isUnsigned(predicate)) return builder.compute(isStrict ? VAbove : VAboveEq, shape, {left, right});
  return builder.compute(isStrict ? VGreater : VGreaterEq, shape, {left, right});
}

/// `bsl` overwrites the mask, and `bit` the value that is kept where the mask is clear.
Reg ArmSelector::selectVectorChoice(const Value& select) {
  const Value* condition = select.operand(0);
  bool isInverted = false;
  Reg mask =
      isCompare(condition->op) && matches(condition, condition->op) ? laneMask(*condition, isInverted) : reg(condition);
  const Value* ifSet = select.operand(isInverted ? 2 : 1);
  const Value* ifClear = select.operand(isInverted ? 1 : 2);
  Shape shape = shapeOf(select.type);
  if (ifClear->isConstant() && ifClear->bits() == 0) return builder.compute(VAnd, shape, {reg(ifSet), mask});
  if (ifSet->isConstant() && ifSet->bits() == 0) return builder.compute(VBic, shape, {reg(ifClear), mask});
  if (absorbs(condition) && !ifClear->is(Op::Phi)) {
    return builder.compute(VBsl, shape, {mask, reg(ifSet), reg(ifClear)});
  }
  return builder.compute(VBit, shape, {reg(ifClear), reg(ifSet), mask});
}

}  // namespace backend::aarch64
