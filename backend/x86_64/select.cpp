// Selects integer arithmetic for x86-64.
#include <bit>

#include "backend/x86_64/selector.h"
#include "backend/x86_64/target.h"

namespace backend::x86_64 {
namespace {

using ir::Op;

constexpr ShiftOpcodes shiftsByAnyRegister = {ShlBy, ShrBy, SarBy};
constexpr ShiftOpcodes shiftsByCl = {ShlByCl, ShrByCl, SarByCl};

}  // namespace

void X86Target::select(const ir::Function& source, MachineFunction& function, bool optimise) const {
  X86Selector(source, function, optimise, hasAvx2).run();
}

Reg X86Selector::selectScalar(const Value& value) {
  switch (value.op) {
    case Op::Add: return selectAdd(value);
    case Op::Mul: return selectLowProduct(value);
    case Op::And: return selectAnd(value);
    case Op::Or: return selectRotate(value);
    case Op::Shl:
    case Op::LShr:
    case Op::AShr: return selectShift(value);
    case Op::SDiv:
    case Op::UDiv:
    case Op::SRem:
    case Op::URem: return selectDivision(value);
    case Op::SMulHigh:
    case Op::UMulHigh: return selectMulHigh(value, 0);
    case Op::UMin: return selectWrappedMinimum(value, op::Add, Condition::Below);
    case Op::FNeg:
    case Op::FAbs: return selectSignChange(value);
    case Op::UiToFp: return selectUnsignedToFloat(value);
    case Op::FpToUi: return selectFloatToUnsigned(value);
    case Op::Select: return value.type.isFloat() ? selectFloatChoice(value) : selectByTwoTests(value);
    default: return {};
  }
}

/// `a && b ? x : y` is `a ? (b ? x : y) : y`, which needs neither condition in a register.
Reg X86Selector::selectByTwoTests(const Value& select) {
  const Value* both = select.operand(0);
  bool isPair = (absorbs(both, Op::And) || absorbs(both, Op::Or)) && absorbs(both->operand(0), Op::ICmp) &&
                absorbs(both->operand(1), Op::ICmp);
  if (!isPair) return {};
  Reg ifTrue = reg(select.operand(1));
  Reg ifFalse = reg(select.operand(2));
  for (const Value* test : both->operands()) {
    Reg chosen = selectIf(compareIntegers(comparisonOf(*test)), shapeOf(select.type), ifTrue, ifFalse);
    (both->is(Op::And) ? ifTrue : ifFalse) = chosen;
  }
  return both->is(Op::And) ? ifTrue : ifFalse;
}

Reg X86Selector::scaledSum(Shape shape, Reg base, Reg index, unsigned scale, int64_t offset) {
  Address address = Address::at(base, offset);
  address.index = index;
  address.scale = scale;
  return builder.compute(op::Lea, shape, {address});
}

/// The scale with which an address could do the shift that `term` is; otherwise 1.
unsigned X86Selector::scaleOf(const Value* term) const {
  return absorbs(term, Op::Shl) && constantShift(*term) <= 3 ? 1U << constantShift(*term) : 1;
}

/// One `lea` for a + (b << 2), a + b + 12 and (a << 2) + 12. A plain sum waits for the two-address pass to decide.
Reg X86Selector::selectAdd(const Value& add) {
  if (!optimise) return {};
  Shape shape = shapeOf(add.type);
  const Value* left = add.operand(0);
  const Value* right = add.operand(1);
  int64_t offset = 0;
  if (right->isConstant()) {
    offset = bitsOf(right);
    if (!fitsInt32(offset)) return {};
    if (scaleOf(left) > 1) return scaledSum(shape, Reg(), reg(left->operand(0)), scaleOf(left), offset);
    if (!absorbs(left, Op::Add) || left->operand(1)->isConstant()) return {};
    right = left->operand(1);
    left = left->operand(0);
    if (absorbs(left, Op::Load) || absorbs(right, Op::Load)) return {};  // An `add` can read memory.
  }
  if (scaleOf(left) > 1) std::swap(left, right);
  unsigned scale = scaleOf(right);
  if (scale == 1 && offset == 0) return {};
  Reg base = reg(left);
  return scaledSum(shape, base, reg(scale > 1 ? right->operand(0) : right), scale, offset);
}

Reg X86Selector::selectAnd(const Value& value) {
  if (!optimise || value.type.bits() < 32) return {};
  const Value* left = value.operand(0);
  const Value* right = value.operand(1);
  if (right->isConstant(UINT8_MAX) || right->isConstant(UINT16_MAX)) {
    Reg low = builder.compute(right->isConstant(UINT8_MAX) ? op::Zext8 : op::Zext16, 4, {reg(left)});
    return value.type == ir::i32 ? low : builder.compute(op::Widen, 8, {low});
  }
  if (value.type == ir::i64 && right->isConstant(UINT32_MAX)) return builder.compute(op::Zext32, 8, {reg(left)});
  if (std::optional<LowBits> low = hasAvx2_ ? lowBitsOf(value) : std::nullopt) {
    return builder.compute(KeepLowBits, shapeOf(value.type), {reg(low->value), reg(low->count)});
  }
  auto isNot = [&](const Value* term) { return isComplement(term) && absorbs(term); };
  if (isNot(right)) std::swap(left, right);
  if (!hasAvx2_ || !isNot(left) || right->isConstant()) return {};
  return builder.compute(AndNot, shapeOf(value.type), {reg(left->operand(0)), reg(right)});
}

Reg X86Selector::selectRotate(const Value& value) {
  if (std::optional<VariableRotation> variable = variableRotationOf(value)) {
    Reg rotated = reg(variable->value);
    builder.copy(rcx, reg(variable->count), 4);
    Reg result = function.newRegister(classOf(value.type));
    builder.emit(variable->isLeft ? RolByCl : RorByCl, shapeOf(value.type), {result, rotated})->addFixedUse(rcx, 4);
    return result;
  }
  std::optional<Rotation> rotation = hasAvx2_ ? rotationOf(value) : std::nullopt;
  return rotation ? builder.compute(Rotate, shapeOf(value.type), {reg(rotation->value), rotation->rightBy}) : Reg();
}

Reg X86Selector::selectShift(const Value& shift) {
  if (shift.operand(1)->isConstant()) {
    return continuesMulHigh(shift) ? selectMulHigh(*shift.operand(0), constantShift(shift)) : Reg();
  }
  Shape shape = shapeOf(shift.type);
  Reg value = shiftedInput(shift);
  Reg count = reg(shiftCount(shift));
  if (hasAvx2_) return builder.compute(shiftsByAnyRegister[shift.op], shape, {value, count});
  builder.copy(rcx, count, 4);
  Reg result = function.newRegister(classOf(shift.type));
  builder.emit(shiftsByCl[shift.op], shape, {result, value})->addFixedUse(rcx, 4);
  return result;
}

/// The dividend goes in rdx:rax, and the quotient and the remainder come back in rax and rdx.
Reg X86Selector::selectDivision(const Value& value) {
  auto isSigned = [](const Value& division) { return division.is(Op::SDiv) || division.is(Op::SRem); };
  const Value* last = lastDivision_.value;
  bool isRepeated = last != nullptr && last->block == value.block && isSigned(*last) == isSigned(value) &&
                    last->operand(0) == value.operand(0) && last->operand(1) == value.operand(1);
  if (!isRepeated) {
    Shape shape = shapeOf(value.type);
    Reg dividend = extended(value.operand(0), isSigned(value));
    Reg divisor = extended(value.operand(1), isSigned(value));
    builder.copy(rax, dividend, shape);
    if (isSigned(value)) {
      Instruction* spread = builder.emit(SpreadSign, shape, {});
      spread->addFixedUse(rax, shape.bytes);
      spread->addFixedDef(rdx, shape.bytes);
    } else {
      builder.emit(op::Imm, shape, {rdx, 0});
    }
    Instruction* divide = builder.emit(isSigned(value) ? DivSigned : DivUnsigned, shape, {divisor});
    for (Reg half : {rax, rdx}) divide->addFixedUse(half, shape.bytes);
    for (Reg half : {rax, rdx}) divide->addFixedDef(half, shape.bytes);
    lastDivision_ = {&value, builder.compute(op::Copy, shape, {rax}), builder.compute(op::Copy, shape, {rdx})};
  }
  return value.is(Op::SDiv) || value.is(Op::UDiv) ? lastDivision_.inRax : lastDivision_.inRdx;
}

/// `extraShift` is for 32 bits only, where the whole product fits in a register.
Reg X86Selector::selectMulHigh(const Value& value, unsigned extraShift) {
  bool isSigned = value.is(Op::SMulHigh);
  const Value* right = value.operand(1);
  if (value.type == ir::i64) return multiplyWide(value).inRdx;
  Reg left = widened(value.operand(0), isSigned);
  bool isImmediate = right->isConstant() && (isSigned || right->bits() >= 0);
  Reg product = isImmediate ? builder.compute(MulImm, 8, {left, right->bits()})
                            : builder.compute(op::Mul, 8, {left, widened(right, isSigned)});
  return lowHalf(builder.compute(isSigned ? op::Sar : op::Shr, 8, {product, 32 + extraShift}));
}

const X86Selector::BothResults& X86Selector::multiplyWide(const Value& high) {
  if (lastProduct_.value == &high) return lastProduct_;
  Reg left = reg(high.operand(0));
  builder.copy(rax, reg(high.operand(1)), 8);
  Instruction* multiply = builder.emit(high.is(Op::SMulHigh) ? MulWideSigned : MulWideUnsigned, 8, {left});
  multiply->addFixedUse(rax, 8);
  for (Reg half : {rax, rdx}) multiply->addFixedDef(half, 8);
  lastProduct_ = {&high, builder.compute(op::Copy, 8, {rax}), builder.compute(op::Copy, 8, {rdx})};
  return lastProduct_;
}

/// The lower half of a 128-bit product comes with the upper one, if that is computed just before or after it.
Reg X86Selector::selectLowProduct(const Value& product) {
  for (const Value* high : {product.previous, product.next}) {
    bool isHigh = high != nullptr && (high->is(Op::SMulHigh) || high->is(Op::UMulHigh)) && high->type == ir::i64;
    if (isHigh && high->operand(0) == product.operand(0) && high->operand(1) == product.operand(1)) {
      return multiplyWide(*high).inRax;
    }
  }
  return {};
}

/// x * 15 is (x * 3) * 5, and x * 13 is x + (x * 3) * 4. None if the factor has no such form.
Reg X86Selector::multiplyByTwoLeas(Shape shape, Reg value, int64_t factor) {
  for (unsigned first : {3, 5, 9}) {
    if (factor % first == 0 && isLeaFactor(factor / first)) {
      Reg partial = scaledSum(shape, value, value, first - 1);
      return scaledSum(shape, partial, partial, factor / first - 1);
    }
    int64_t scale = (factor - 1) / first;
    if ((factor - 1) % first == 0 && (scale == 2 || scale == 4 || scale == 8)) {
      return scaledSum(shape, value, scaledSum(shape, value, value, first - 1), scale);
    }
  }
  return {};
}

/// Two one-cycle instructions beat the three cycles of `imul`.
Reg X86Selector::multiply(Shape shape, Reg value, int64_t factor) {
  if (factor == 1) return value;
  if (factor > 1) {
    auto shift = static_cast<unsigned>(std::countr_zero(static_cast<uint64_t>(factor)));
    auto odd = static_cast<uint64_t>(factor >> shift);
    if (odd == 1 || isLeaFactor(odd)) {
      Reg product = odd == 1 ? value : scaledSum(shape, value, value, odd - 1);
      return shift == 0 ? product : builder.compute(op::Shl, shape, {product, shift});
    }
    if (Reg product = multiplyByTwoLeas(shape, value, factor)) return product;
    for (auto [power, opcode] : {std::pair(odd - 1, op::Add), std::pair(odd + 1, op::Sub)}) {
      if (shift != 0 || !std::has_single_bit(power)) continue;
      return builder.compute(opcode, shape, {builder.compute(op::Shl, shape, {value, std::countr_zero(power)}), value});
    }
  }
  if (fitsInt32(factor)) return builder.compute(MulImm, shape, {value, factor});
  return builder.compute(op::Mul, shape, {value, constant(shape, factor)});
}

}  // namespace backend::x86_64
