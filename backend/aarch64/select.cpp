// Selects scalar arithmetic for AArch64.
#include <cstdlib>

#include "backend/aarch64/immediates.h"
#include "backend/aarch64/selector.h"
#include "backend/aarch64/target.h"
#include "midend/analysis/known_bits.h"

namespace backend::aarch64 {
namespace {

using ir::Op;

constexpr int64_t maxTwoStepAddend = 0xFFFFFF;

/// The forms of an operation that shift its second operand.
ShiftOpcodes shiftingForms(Op operation) {
  switch (operation) {
    case Op::Add: return {AddLsl, AddLsr, AddAsr};
    case Op::Sub: return {SubLsl, SubLsr, SubAsr};
    case Op::And: return {AndLsl, AndLsr, AndAsr};
    case Op::Or: return {OrLsl, OrLsr, OrAsr};
    default: return {XorLsl, XorLsr, XorAsr};
  }
}

/// Whether a shift has few users, which all could do it themselves. Otherwise sharing it is as short, and faster.
bool isOnlyAnOperand(const ir::Value& shift) {
  for (const ir::Use* use : shift.uses()) {
    Op user = use->user->op;
    if (user != Op::Add && user != Op::Sub && user != Op::And && user != Op::Or && user != Op::Xor) return false;
    bool hasTwoMore = use->next != nullptr && use->next->next != nullptr;
    if (hasTwoMore) return false;
  }
  return true;
}

}  // namespace

void ArmTarget::select(const ir::Function& source, MachineFunction& function, bool optimise) const {
  ArmSelector(source, function, optimise).run();
}

Reg ArmSelector::selectScalar(const Value& value) {
  Shape shape = shapeOf(value.type);
  const Value* first = value.operand(0);
  switch (value.op) {
    case Op::Add:
    case Op::Sub: return selectSum(value);
    case Op::Mul: return selectProduct(value);
    case Op::And:
    case Op::Or:
    case Op::Xor: return selectLogic(value);
    case Op::Shl:
    case Op::LShr:
    case Op::AShr: return selectShift(value);
    case Op::SDiv:
    case Op::UDiv:
    case Op::SRem:
    case Op::URem: return selectDivision(value);
    case Op::SMulHigh:
    case Op::UMulHigh: return selectMulHigh(value, 0);
    case Op::UMin: return selectWrappedMinimum(value, AddS, Condition::AboveEq);
    case Op::SMax:
      if (!value.operand(1)->isConstant(0) || value.type.bits() < 32) return {};
      return builder.compute(BicAsr, shape, {reg(first), reg(first), value.type.bits() - 1});
    case Op::Select: return selectChoice(value);
    case Op::Abs: {
      Reg operand = extended(first, true);
      builder.emit(op::Cmp, shape, {operand, 0});
      return builder.compute(Csneg, shape, {operand, operand}, Condition::Ge);
    }
    case Op::PopulationCount: {
      Reg count = builder.compute(CountOnes, 8, {bitcast(widened(first, false), 8)});
      return bitcast(count, shape.bytes);
    }
    case Op::FNeg: return builder.compute(FNeg, shape, {reg(first)});
    case Op::FAbs: return builder.compute(FAbs, shape, {reg(first)});
    case Op::UiToFp:
      return builder.compute(shape.bytes == 4 ? UnsignedToFloat32 : UnsignedToFloat64, shapeOf(first->type),
                             {reg(first)});
    case Op::FpToUi:
      return builder.compute(first->type == ir::f32 ? Float32ToUnsigned : Float64ToUnsigned, shape, {reg(first)});
    default: return {};
  }
}

/// Whether a 64-bit value is a 32-bit one, extended.
bool ArmSelector::isExtendedWord(const Value* value, bool isSigned) const {
  if (value->type != ir::i64) return false;
  if (value->isConstant()) {
    return isSigned ? fitsInt32(value->bits()) : value->bits() >= 0 && value->bits() <= UINT32_MAX;
  }
  return value->is(isSigned ? Op::SExt : Op::ZExt) && value->operand(0)->type == ir::i32;
}

/// The low half serves as well, and keeps one register live instead of two when the extension is needed anyway.
Reg ArmSelector::wordOf(const Value* value) {
  if (value->isConstant()) return constant(Shape(4), value->bits());
  return absorbs(value) ? reg(value->operand(0)) : reg(value);
}

/// The same without a sign, whether by an extension, a mask or a shift.
bool ArmSelector::isUnsignedWord(const Value* value) {
  return value->type == ir::i64 && midend::knownZeros(value) >> 32 == UINT32_MAX;
}

Reg ArmSelector::unsignedWordOf(const Value* value) {
  if (isExtendedWord(value, false)) return wordOf(value);
  return reg(absorbs(value, Op::And) && value->operand(1)->isConstant(UINT32_MAX) ? value->operand(0) : value);
}

Reg ArmSelector::selectSum(const Value& value) {
  if (!optimise) return {};
  const Value* left = value.operand(0);
  const Value* right = value.operand(1);
  if (right->isConstant()) {
    // Outside loops two additions beat building the constant; inside one, the constant is hoisted.
    int64_t addend = right->bits();
    if (isArithmeticImmediate(addend) || addend > maxTwoStepAddend || addend < -maxTwoStepAddend || isInLoop()) {
      return {};
    }
    Opcode opcode = value.is(Op::Add) ? op::Add : op::Sub;
    int64_t low = addend % 0x1000;
    return binary(opcode, shapeOf(value.type), binary(opcode, shapeOf(value.type), reg(left), addend - low), low);
  }
  Reg sum = addTerm(value, left, right);
  return sum || value.is(Op::Sub) ? sum : addTerm(value, right, left);
}

Reg ArmSelector::multiplyAdd(const Value& product, Reg start, bool adds) {
  const Value* a = product.operand(0);
  const Value* b = product.operand(1);
  if (isExtendedWord(a, true) && isExtendedWord(b, true)) {
    return builder.compute(adds ? Smaddl : Smsubl, 8, {wordOf(a), wordOf(b), start});
  }
  if (isUnsignedWord(a) && isUnsignedWord(b)) {
    return builder.compute(adds ? Umaddl : Umsubl, 8, {unsignedWordOf(a), unsignedWordOf(b), start});
  }
  return builder.compute(adds ? Madd : Msub, shapeOf(product.type), {reg(a), reg(b), start});
}

/// `other` plus or minus `term`, if one instruction can also compute the term.
Reg ArmSelector::addTerm(const Value& sum, const Value* other, const Value* term) {
  bool adds = sum.is(Op::Add);
  // Outside a loop, a form that needs a constant in a register saves nothing. Inside one, the constant is hoisted.
  if (absorbs(term, Op::Mul)) {
    const Value* factor = term->operand(1);
    bool isShift = factor->isConstant() && isPowerOfTwo(factor->bits());
    bool isCheap = factor->isConstant() && isCheapFactor(factor->bits());
    return isShift || (isCheap && !isInLoop()) ? Reg() : multiplyAdd(*term, reg(other), adds);
  }
  if (other->isConstant() && !isInLoop()) return {};

  // x + (a < b) is x, or x + 1.
  if (adds && absorbs(term, Op::ZExt) && absorbs(term->operand(0), Op::ICmp)) {
    Reg base = reg(other);
    Condition holds = compareIntegers(comparisonOf(*term->operand(0)));
    return builder.compute(Csinc, shapeOf(sum.type), {base, base}, inverted(holds));
  }
  if (Reg result = withExtendedOperand(sum, other, term)) return result;
  return withShiftedOperand(sum, other, term);
}

/// x + (sext(y) << 2), and the like.
Reg ArmSelector::withExtendedOperand(const Value& sum, const Value* other, const Value* term) {
  bool isScaled = absorbs(term, Op::Shl) && constantShift(*term) != 0 && constantShift(*term) <= maxExtendShift;
  const Value* word = isScaled ? term->operand(0) : term;
  bool isSigned = word->is(Op::SExt);
  if (word->isConstant() || !isExtendedWord(word, isSigned) || !absorbs(word)) return {};
  Opcode add = isSigned ? AddSxtw : AddUxtw;
  Opcode subtract = isSigned ? SubSxtw : SubUxtw;
  return builder.compute(sum.is(Op::Add) ? add : subtract, 8,
                         {reg(other), wordOf(word), isScaled ? constantShift(*term) : 0});
}

/// x + (y << 2), x ^ (y >> 7), and the like.
Reg ArmSelector::withShiftedOperand(const Value& value, const Value* other, const Value* shift) {
  if (!isShift(shift->op) || !matches(shift, shift->op) || constantShift(*shift) == 0) return {};
  if (value.type.bits() < 32 || !isOnlyAnOperand(*shift)) return {};
  // A high multiply ends in a shift of its own, which takes this one in.
  const Value* shifted = shift->operand(0);
  if (value.type == ir::i32 && (shifted->is(Op::SMulHigh) || shifted->is(Op::UMulHigh))) return {};
  return builder.compute(shiftingForms(value.op)[shift->op], shapeOf(value.type),
                         {reg(other), reg(shifted), constantShift(*shift)});
}

/// (x >> 3) & 0x1F takes five bits from bit 3.
Reg ArmSelector::selectBitField(const Value& mask) {
  const Value* shift = mask.operand(0);
  int64_t bits = mask.operand(1)->bits();
  bool keepsLowBits = bits > 0 && bits < INT64_MAX && isPowerOfTwo(bits + 1);
  bool isShifted = (absorbs(shift, Op::LShr) || absorbs(shift, Op::AShr)) && constantShift(*shift) != 0;
  if (!keepsLowBits || !isShifted) return {};
  unsigned first = constantShift(*shift);
  unsigned width = log2(bits + 1);
  if (first + width > mask.type.bits()) return {};
  return builder.compute(Ubfx, shapeOf(mask.type), {reg(shift->operand(0)), first, width});
}

Reg ArmSelector::selectLogic(const Value& value) {
  if (!optimise) return {};
  if (value.type == ir::i1) {
    return chainsComparisons(&value) ? builder.compute(op::SetCc, 4, {}, chainComparisons(value)) : Reg();
  }
  Shape shape = shapeOf(value.type);
  const Value* left = value.operand(0);
  const Value* right = value.operand(1);
  if (right->isConstant()) return value.is(Op::And) ? selectBitField(value) : Reg();
  if (std::optional<LowBits> low = value.is(Op::And) ? lowBitsOf(value) : std::nullopt) {
    Reg highBits = builder.compute(op::Shl, shape, {constant(shape, -1), reg(low->count)});
    return builder.compute(Bic, shape, {reg(low->value), highBits});
  }
  if (std::optional<VariableRotation> variable = variableRotationOf(value)) {
    Reg rotated = reg(variable->value);
    Reg count = shape.bytes == 8 ? widened(variable->count, false) : reg(variable->count);
    return builder.compute(Rotate, shape,
                           {rotated, variable->isLeft ? builder.compute(op::Neg, shape, {count}) : count});
  }
  if (std::optional<Rotation> rotation = value.is(Op::And) ? std::nullopt : rotationOf(value)) {
    return builder.compute(Rotate, shape, {reg(rotation->value), rotation->rightBy});
  }
  for (auto [other, term] : {std::pair(left, right), std::pair(right, left)}) {
    if (!value.is(Op::Xor) && matches(term, Op::Xor) && isComplement(term)) {
      return builder.compute(value.is(Op::And) ? Bic : Orn, shape, {reg(other), reg(term->operand(0))});
    }
    if (Reg result = withShiftedOperand(value, other, term)) return result;
  }
  return {};
}

Reg ArmSelector::selectProduct(const Value& value) {
  const Value* left = value.operand(0);
  const Value* right = value.operand(1);
  if (right->isConstant() && isCheapFactor(right->bits())) return {};
  if (isExtendedWord(left, true) && isExtendedWord(right, true)) {
    return builder.compute(Smull, 8, {wordOf(left), wordOf(right)});
  }
  if (!isUnsignedWord(left) || !isUnsignedWord(right)) return {};
  return builder.compute(Umull, 8, {unsignedWordOf(left), unsignedWordOf(right)});
}

/// One instruction multiplies by it.
bool ArmSelector::isCheapFactor(int64_t factor) {
  return fitsInt32(factor) && (isPowerOfTwo(factor) || isPowerOfTwo(factor - 1) || isPowerOfTwo(1 - factor));
}

Reg ArmSelector::multiply(Shape shape, Reg value, int64_t factor) {
  if (factor == 1) return value;
  if (isPowerOfTwo(factor)) return builder.compute(op::Shl, shape, {value, log2(factor)});
  if (!isCheapFactor(factor)) return builder.compute(op::Mul, shape, {value, constant(shape, factor)});
  // x * 9 is x + (x << 3), and x * -7 is x - (x << 3).
  return builder.compute(factor > 0 ? AddLsl : SubLsl, shape, {value, value, log2(std::abs(factor - 1))});
}

Reg ArmSelector::selectShift(const Value& shift) {
  if (!shift.operand(1)->isConstant()) {
    Reg value = shiftedInput(shift);
    return builder.compute(commonShifts[shift.op], shapeOf(shift.type), {value, reg(shiftCount(shift))});
  }
  const Value* shifted = shift.operand(0);
  unsigned count = constantShift(shift);
  if (continuesMulHigh(shift)) return selectMulHigh(*shifted, count);
  bool shiftsWord = shift.is(Op::Shl) && absorbs(shifted, Op::SExt) && isExtendedWord(shifted, true);
  return shiftsWord && count > 0 && count < 32 ? builder.compute(Sbfiz, 8, {wordOf(shifted), count}) : Reg();
}

Reg ArmSelector::selectDivision(const Value& value) {
  bool isSigned = value.is(Op::SDiv) || value.is(Op::SRem);
  Shape shape = shapeOf(value.type);
  Reg dividend = extended(value.operand(0), isSigned);
  Reg divisor = extended(value.operand(1), isSigned);
  Reg quotient = builder.compute(isSigned ? Sdiv : Udiv, shape, {dividend, divisor});
  return value.is(Op::SDiv) || value.is(Op::UDiv) ? quotient
                                                  : builder.compute(Msub, shape, {quotient, divisor, dividend});
}

/// `extraShift` is for 32 bits only, where the whole product fits in a register.
Reg ArmSelector::selectMulHigh(const Value& value, unsigned extraShift) {
  bool isSigned = value.is(Op::SMulHigh);
  Reg left = reg(value.operand(0));
  Reg right = reg(value.operand(1));
  if (value.type == ir::i64) return builder.compute(isSigned ? Smulh : Umulh, 8, {left, right});
  Reg product = builder.compute(isSigned ? Smull : Umull, 8, {left, right});
  return lowHalf(builder.compute(isSigned ? op::Sar : op::Shr, 8, {product, 32 + extraShift}));
}

}  // namespace backend::aarch64
