// Selects arithmetic and addresses for AArch64.
#include <bit>

#include "backend/aarch64/immediates.h"
#include "backend/aarch64/selector.h"
#include "backend/aarch64/target.h"
#include "backend/mir/module.h"

namespace backend::aarch64 {
namespace {

using ir::Op;

constexpr unsigned maxExtendShift = 4;
constexpr int64_t maxTwoStepAddend = 0xFFFFFF;

bool isPowerOfTwo(int64_t value) {
  return value > 0 && std::has_single_bit(static_cast<uint64_t>(value));
}

unsigned log2(int64_t powerOfTwo) {
  return std::countr_zero(static_cast<uint64_t>(powerOfTwo));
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
    case Op::Select: return selectChoice(value);
    case Op::Abs: {
      Reg operand = extended(first, true);
      builder.emit(op::Cmp, shape, {operand, 0});
      return builder.compute(Csneg, shape, {operand, operand}, Condition::Ge);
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
  if (value->isConstant())
    return isSigned ? fitsInt32(value->number) : value->number >= 0 && value->number <= UINT32_MAX;
  return value->is(isSigned ? Op::SExt : Op::ZExt) && value->operand(0)->type == ir::i32;
}

/// The low half serves as well, and keeps one register live instead of two when the extension is needed anyway.
Reg ArmSelector::wordOf(const Value* value) {
  if (value->isConstant()) return constant(Shape(4), value->number);
  return absorbs(value, value->op) ? reg(value->operand(0)) : reg(value);
}

Reg ArmSelector::selectSum(const Value& value) {
  if (!optimise) return {};
  const Value* left = value.operand(0);
  const Value* right = value.operand(1);
  if (right->isConstant()) {
    // Outside loops two additions beat building the constant; inside one, the constant is hoisted.
    int64_t addend = right->number;
    if (isArithmeticImmediate(addend) || addend > maxTwoStepAddend || addend < -maxTwoStepAddend || isInLoop())
      return {};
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
  if (isExtendedWord(a, true) && isExtendedWord(b, true))
    return builder.compute(adds ? Smaddl : Smsubl, 8, {wordOf(a), wordOf(b), start});
  return builder.compute(adds ? Madd : Msub, shapeOf(product.type), {reg(a), reg(b), start});
}

/// `other` plus or minus `term`, if one instruction can also compute the term.
Reg ArmSelector::addTerm(const Value& sum, const Value* other, const Value* term) {
  bool adds = sum.is(Op::Add);
  Shape shape = shapeOf(sum.type);
  if (absorbs(term, Op::Mul) && !(term->operand(1)->isConstant() && isPowerOfTwo(term->operand(1)->number))) {
    const Value* factor = term->operand(1);
    return factor->isConstant() && isCheapFactor(factor->number) && !isInLoop() ? Reg()
                                                                                : multiplyAdd(*term, reg(other), adds);
  }
  if (other->isConstant() && !isInLoop()) return {};
  if (adds && absorbs(term, Op::ZExt) && absorbs(term->operand(0), Op::ICmp)) {
    Reg base = reg(other);
    return builder.compute(Csinc, shape, {base, base}, inverted(compareIntegers(comparisonOf(*term->operand(0)))));
  }
  bool isScaled = absorbs(term, Op::Shl) && constantShift(*term) != 0 && constantShift(*term) <= maxExtendShift;
  const Value* word = isScaled ? term->operand(0) : term;
  for (bool isSigned : {true, false}) {
    if (word->isConstant() || !isExtendedWord(word, isSigned) || !absorbs(word, word->op)) continue;
    Opcode opcode = adds ? (isSigned ? AddSxtw : AddUxtw) : (isSigned ? SubSxtw : SubUxtw);
    return builder.compute(opcode, 8, {reg(other), wordOf(word), isScaled ? constantShift(*term) : 0});
  }
  return withShiftedOperand(adds ? AddLsl : SubLsl, sum, other, term);
}

Reg ArmSelector::withShiftedOperand(Opcode lslForm, const Value& value, const Value* other, const Value* shift) {
  if (!isShift(shift->op) || !matches(shift, shift->op) || constantShift(*shift) == 0 || value.type.bits() < 32)
    return {};
  // A high multiply ends in a shift of its own, which takes this one in.
  if (shift->operand(0)->is(Op::SMulHigh) || shift->operand(0)->is(Op::UMulHigh)) {
    if (value.type == ir::i32) return {};
  }
  // If another user needs the shifted value itself, sharing it is as short and faster.
  for (const ir::Use* use : shift->uses()) {
    Op user = use->user->op;
    if (user != Op::Add && user != Op::Sub && user != Op::And && user != Op::Or && user != Op::Xor) return {};
    if (use->next != nullptr && use->next->next != nullptr) return {};
  }
  int kind = shift->is(Op::Shl) ? 0 : shift->is(Op::LShr) ? 1 : 2;
  return builder.compute(lslForm + kind, shapeOf(value.type),
                         {reg(other), reg(shift->operand(0)), constantShift(*shift)});
}

Reg ArmSelector::selectLogic(const Value& value) {
  if (!optimise) return {};
  if (value.type == ir::i1)
    return chainsComparisons(&value) ? builder.compute(op::SetCc, 4, {}, chainComparisons(value)) : Reg();
  Shape shape = shapeOf(value.type);
  const Value* left = value.operand(0);
  const Value* right = value.operand(1);
  if (right->isConstant()) {
    bool isLowMask =
        value.is(Op::And) && right->number > 0 && right->number < INT64_MAX && isPowerOfTwo(right->number + 1);
    bool isShifted = (absorbs(left, Op::LShr) || absorbs(left, Op::AShr)) && constantShift(*left) != 0;
    if (!isLowMask || !isShifted || constantShift(*left) + log2(right->number + 1) > value.type.bits()) return {};
    return builder.compute(Ubfx, shape, {reg(left->operand(0)), constantShift(*left), log2(right->number + 1)});
  }
  if (std::optional<Rotation> rotation = value.is(Op::And) ? std::nullopt : rotationOf(value)) {
    return builder.compute(Rotate, shape, {reg(rotation->value), rotation->rightBy});
  }
  for (auto [other, term] : {std::pair(left, right), std::pair(right, left)}) {
    if (!value.is(Op::Xor) && matches(term, Op::Xor) && term->operand(1)->isConstant(-1)) {
      return builder.compute(value.is(Op::And) ? Bic : Orn, shape, {reg(other), reg(term->operand(0))});
    }
    if (Reg result = withShiftedOperand(value.is(Op::And)  ? AndLsl
                                        : value.is(Op::Or) ? OrLsl
                                                           : XorLsl,
                                        value, other, term))
      return result;
  }
  return {};
}

Reg ArmSelector::selectProduct(const Value& value) {
  const Value* left = value.operand(0);
  const Value* right = value.operand(1);
  if (right->isConstant() && isCheapFactor(right->number)) return {};
  for (bool isSigned : {true, false}) {
    if (isExtendedWord(left, isSigned) && isExtendedWord(right, isSigned))
      return builder.compute(isSigned ? Smull : Umull, 8, {wordOf(left), wordOf(right)});
  }
  return {};
}

/// One instruction multiplies by it.
bool ArmSelector::isCheapFactor(int64_t factor) {
  return fitsInt32(factor) && (isPowerOfTwo(factor) || isPowerOfTwo(factor - 1) || isPowerOfTwo(1 - factor));
}

Reg ArmSelector::multiply(Shape shape, Reg value, int64_t factor) {
  if (factor == 1) return value;
  if (isPowerOfTwo(factor)) return builder.compute(op::Shl, shape, {value, log2(factor)});
  if (isCheapFactor(factor) && log2(factor > 0 ? factor - 1 : 1 - factor) < 8 * shape.bytes) {
    return builder.compute(factor > 0 ? AddLsl : SubLsl, shape,
                           {value, value, log2(factor > 0 ? factor - 1 : 1 - factor)});
  }
  return builder.compute(op::Mul, shape, {value, constant(shape, factor)});
}

Reg ArmSelector::selectShift(const Value& shift) {
  const Value* shifted = shift.operand(0);
  if (!shift.operand(1)->isConstant()) {
    Reg value = shift.is(Op::Shl) ? reg(shifted) : extended(shifted, shift.is(Op::AShr));
    Opcode opcode = shift.is(Op::Shl) ? op::Shl : shift.is(Op::LShr) ? op::Shr : op::Sar;
    return builder.compute(opcode, shapeOf(shift.type), {value, reg(shiftCount(shift))});
  }
  unsigned count = constantShift(shift);
  if (!shift.is(Op::Shl)) {
    bool endsMulHigh = shift.type == ir::i32 && absorbs(shifted, shift.is(Op::AShr) ? Op::SMulHigh : Op::UMulHigh);
    return endsMulHigh ? selectMulHigh(*shifted, count) : Reg();
  }
  bool scalesWord = absorbs(shifted, Op::SExt) && isExtendedWord(shifted, true) && count > 0 && count < 32;
  return scalesWord ? builder.compute(Sbfiz, 8, {wordOf(shifted), count}) : Reg();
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

Reg ArmSelector::addIndex(const Address& address) {
  unsigned shift = log2(address.scale);
  if (address.extend != Address::Extend::None) {
    return builder.compute(address.extend == Address::Extend::Signed ? AddSxtw : AddUxtw, 8,
                           {address.base, address.index, shift});
  }
  if (shift == 0) return builder.compute(op::Add, 8, {address.base, address.index});
  return builder.compute(AddLsl, 8, {address.base, address.index, shift});
}

void ArmSelector::addProduct(Address& address, Subscript subscript, int64_t stride) {
  const Value* index = subscript.value;
  if (stride == 1 && index->type == ir::i64 && absorbs(index, Op::Mul)) {
    address.base = multiplyAdd(*index, address.base, true);
    return;
  }
  if (isPowerOfTwo(stride) && log2(stride) <= maxExtendShift) {
    setIndex(address, subscript, stride);
    return;
  }
  bool isWord = index->type == ir::i32 || isExtendedWord(index, true);
  if (isWord && fitsInt32(stride) && (index->type == ir::i32 || !isPowerOfTwo(stride))) {
    Reg word = index->type == ir::i32 ? reg(index) : wordOf(index);
    address.base = builder.compute(Smaddl, 8, {word, constant(Shape(4), stride), address.base});
  } else if (stride != INT64_MIN && isPowerOfTwo(std::abs(stride))) {
    address.base =
        builder.compute(stride > 0 ? AddLsl : SubLsl, 8, {address.base, widened(index, true), log2(std::abs(stride))});
  } else {
    address.base = builder.compute(Madd, 8, {widened(index, true), constant(Shape(8), stride), address.base});
  }
}

/// An aligned access adds the low twelve bits of the symbol itself.
void ArmSelector::reachSymbol(Address& address, unsigned bytes) {
  const ir::Symbol& symbol = function.module.symbol(address.anchor.id);
  const auto* variable = symbol.isFunction ? nullptr : static_cast<const ir::Variable*>(&symbol);
  if (variable == nullptr || variable->size != bytes || variable->alignment < bytes || address.offset != 0) {
    anchorToBase(address, address.offset < 0 || address.offset > UINT8_MAX);
    return;
  }
  address.base = builder.compute(Page, 8, {Address::at(address.anchor)});
}

/// The fields are stack, gr_top, vr_top, gr_offs and vr_offs.
void ArmSelector::fillVaList(const Address& list, const VariadicArea& area) {
  auto generalCount = static_cast<int64_t>(target.convention.arguments.general.size());
  auto vectorCount = static_cast<int64_t>(target.convention.arguments.vector.size());
  Address generalTop = Address::at(Anchor::slot(area.registers), 8 * generalCount);
  store(list, 8, addressInRegister(Address::at(Anchor::slot(area.stack))));
  store(list.plus(8), 8, addressInRegister(generalTop));
  store(list.plus(16), 8, addressInRegister(generalTop.plus(VariadicArea::vectorStride * vectorCount)));
  store(list.plus(24), 4, constant(Shape(4), 8 * (area.namedGeneral - generalCount)));
  store(list.plus(28), 4, constant(Shape(4), VariadicArea::vectorStride * (area.namedVector - vectorCount)));
}

}  // namespace backend::aarch64
