// Selects scalar arithmetic and conversions with the common opcodes.
#include <algorithm>

#include "backend/select/selector.h"
#include "midend/ir/evaluate.h"
#include "support/errors.h"

namespace backend {
namespace {

using ir::Op;

/// From the instruction alone, without looking further up.
bool isPlainlyNonNegative(const ir::Value* value) {
  if (value->is(Op::ZExt)) return true;
  if (!isIntegerBinary(value->op) || !value->operand(1)->isConstant()) return false;
  int64_t constant = value->operand(1)->bits();
  switch (value->op) {
    case Op::And:
    case Op::SMax:
    case Op::URem: return constant >= 0;
    case Op::LShr: return constant > 0 && constant < value->type.bits();
    default: return false;
  }
}

int64_t extendedConstant(const ir::Value* constant, bool isSigned) {
  return isSigned ? constant->bits() : static_cast<int64_t>(ir::asUnsigned(constant->type, constant->bits()));
}

Opcode signExtensionOf(unsigned bits) {
  switch (bits) {
    case 8: return op::Sext8;
    case 16: return op::Sext16;
    default: return op::Sext32;
  }
}

}  // namespace

Reg Selector::extended(const Value* value, bool isSigned) {
  unsigned bits = value->type.bits();
  if (bits >= 32) return reg(value);
  if (value->isConstant()) return constant(Shape(4), extendedConstant(value, isSigned));
  if (bits == 1) return isSigned ? builder.compute(op::Neg, 4, {reg(value)}) : reg(value);
  if (selected_[value->id].upper == (isSigned ? Upper::Signs : Upper::Zeros)) return reg(value);
  if (isSigned) return builder.compute(signExtensionOf(bits), 4, {reg(value)});
  return builder.compute(bits == 8 ? op::Zext8 : op::Zext16, 4, {reg(value)});
}

Reg Selector::widened(const Value* value, bool isSigned) {
  unsigned bits = value->type.bits();
  if (bits == 64) return reg(value);
  if (value->isConstant()) return constant(Shape(8), extendedConstant(value, isSigned));
  const Selected& selected = selected_[value->id];
  if (isSigned && selected.signExtended) return selected.signExtended;
  if (isSigned && bits == 1) return builder.compute(op::Neg, 8, {widened(value, false)});

  // Both extensions agree on a value that is not negative, and that by zeros may be free.
  bool prefersZeros = bits == 32 && selected.clearsUpperHalf && isPlainlyNonNegative(value);
  if (isSigned && !prefersZeros) return builder.compute(signExtensionOf(bits), 8, {reg(value)});
  Reg narrow = extended(value, false);
  bool isFree = optimise && (narrow != selected.reg || selected.clearsUpperHalf);
  return builder.compute(isFree ? op::Widen : op::Zext32, 8, {narrow});
}

Reg Selector::bitcast(Reg value, unsigned bytes) {
  Bank other = function.bankOf(value) == Bank::General ? Bank::Vector : Bank::General;
  return builder.computeAs({other, static_cast<uint8_t>(bytes)}, op::Bitcast, {value});
}

unsigned Selector::constantShift(const Value& shift) {
  const Value* count = shift.operand(1);
  return count->isConstant() && count->bits() > 0 && count->bits() < shift.type.bits() ? count->bits() : 0;
}

Reg Selector::shiftedInput(const Value& shift) {
  return shift.is(Op::Shl) ? reg(shift.operand(0)) : extended(shift.operand(0), shift.is(Op::AShr));
}

bool Selector::continuesMulHigh(const Value& shift) const {
  if (shift.type != ir::i32 || shift.is(Op::Shl)) return false;
  return absorbs(shift.operand(0), shift.is(Op::AShr) ? Op::SMulHigh : Op::UMulHigh);
}

const ir::Value* Selector::shiftCount(const Value& shift) const {
  const Value* count = shift.operand(1);
  bool isMasked =
      shift.type.bits() >= 32 && matches(count, Op::And) && count->operand(1)->isConstant(shift.type.bits() - 1);
  return isMasked ? count->operand(0) : count;
}

std::optional<Selector::LowBits> Selector::lowBitsOf(const Value& masking) const {
  for (unsigned index : {1, 0}) {
    const Value* mask = masking.operand(index);
    bool isAdded = absorbs(mask, Op::Add) && mask->operand(1)->isConstant(-1);
    const Value* shift = isAdded || (absorbs(mask) && isComplement(mask)) ? mask->operand(0) : nullptr;
    if (shift != nullptr && absorbs(shift, Op::Shl) && shift->operand(0)->isConstant(isAdded ? 1 : -1)) {
      return LowBits{masking.operand(1 - index), shift->operand(1)};
    }
  }
  return std::nullopt;
}

std::optional<Selector::Rotation> Selector::rotationOf(const Value& value) const {
  const Value* left = value.operand(0);
  const Value* right = value.operand(1);
  if (right->is(Op::Shl)) std::swap(left, right);
  if (value.type.bits() < 32 || !matches(left, Op::Shl) || !matches(right, Op::LShr)) return std::nullopt;
  if (left->operand(0) != right->operand(0) || constantShift(*left) + constantShift(*right) != value.type.bits()) {
    return std::nullopt;
  }
  return Rotation{left->operand(0), constantShift(*right)};
}

std::optional<Selector::VariableRotation> Selector::variableRotationOf(const Value& value) const {
  const Value* left = value.operand(0);
  const Value* right = value.operand(1);
  if (right->is(Op::Shl)) std::swap(left, right);
  if (!value.is(Op::Or) || value.type.bits() < 32 || !absorbs(left, Op::Shl) || !absorbs(right, Op::LShr) ||
      left->operand(0) != right->operand(0)) {
    return std::nullopt;
  }
  // Only the low bits of a count matter, and a conversion keeps those.
  auto core = [&](const Value* count) {
    while (count->type.bits() >= 8 &&
           ((count->is(Op::And) && count->operand(1)->isConstant(value.type.bits() - 1)) ||
            ((isExtension(count->op) || count->is(Op::Trunc)) && count->operand(0)->type.bits() >= 8))) {
      count = count->operand(0);
    }
    return count;
  };
  auto undoes = [&](const Value* back, const Value* forth) {
    const Value* count = core(back->operand(1));
    return count->is(Op::Sub) && count->operand(0)->isConstant() &&
           count->operand(0)->bits() % value.type.bits() == 0 && core(count->operand(1)) == core(forth->operand(1));
  };
  if (undoes(right, left)) return VariableRotation{left->operand(0), core(left->operand(1)), true};
  if (undoes(left, right)) return VariableRotation{left->operand(0), core(right->operand(1)), false};
  return std::nullopt;
}

Reg Selector::selectComputation(const Value& value) {
  if (value.is(Op::Sqrt) || isRounding(value.op)) return selectFloatFunction(value);
  if (value.type.isVector() || value.operand(0)->type.isVector()) return selectVectorOperation(value);
  if (involvesWideFloat(value) && !value.is(Op::FCmp)) return selectWideFloat(value);
  bool isMulHigh = value.is(Op::SMulHigh) || value.is(Op::UMulHigh);
  Reg result = isMulHigh && value.type.bits() < 32 ? selectNarrowMulHigh(value) : selectScalar(value);
  if (!result) result = selectCommon(value);
  bool staysBoolean =
      isCompare(value.op) || value.is(Op::And) || value.is(Op::Or) || value.is(Op::Xor) || value.is(Op::Select);
  return value.type == ir::i1 && !staysBoolean ? binary(op::And, 4, result, 1) : result;
}

Reg Selector::selectCommon(const Value& value) {
  Shape shape = shapeOf(value.type);
  const Value* first = value.operand(0);
  switch (value.op) {
    case Op::Add: return selectBinary(value, op::Add);
    case Op::Sub:
      if (first->isConstant(0)) return builder.compute(op::Neg, shape, {reg(value.operand(1))});
      return selectBinary(value, op::Sub);
    case Op::Mul:
      if (value.operand(1)->isConstant()) return multiply(shape, reg(first), value.operand(1)->bits());
      return selectBinary(value, op::Mul);
    case Op::And: return selectBinary(value, op::And);
    case Op::Or: return selectBinary(value, op::Or);
    case Op::Xor:
      if (value.type != ir::i1 && isComplement(&value)) return builder.compute(op::Not, shape, {reg(first)});
      return selectBinary(value, op::Xor);
    case Op::Shl:
    case Op::LShr:
    case Op::AShr: return selectShift(value);
    case Op::SMin:
    case Op::SMax:
    case Op::UMin:
    case Op::UMax: return selectMinMax(value);
    case Op::FAdd: return selectBinary(value, op::FAdd);
    case Op::FSub: return selectBinary(value, op::FSub);
    case Op::FMul: return selectBinary(value, op::FMul);
    case Op::FDiv: return selectBinary(value, op::FDiv);
    case Op::Abs: {
      Reg original = extended(first, true);
      Reg negated = builder.compute(op::Neg, shape, {original});
      compare(shape, negated, 0);
      return selectIf(target.hasFlags() ? Condition::Negative : Condition::Lt, shape, original, negated);
    }
    case Op::CountLeadingZeros:
    case Op::CountTrailingZeros:
    case Op::PopulationCount: return selectBitCount(value);
    case Op::ByteSwap: return selectByteSwap(value);
    case Op::ICmp:
    case Op::FCmp: return setIf(setFlags(&value));
    case Op::Select: {
      Reg ifTrue = reg(value.operand(1));
      Reg ifFalse = reg(value.operand(2));
      return selectIf(setFlags(first), shape, ifTrue, ifFalse);
    }
    default: return selectConversion(value);
  }
}

Reg Selector::selectBinary(const Value& value, Opcode opcode) {
  const Value* left = value.operand(0);
  const Value* right = value.operand(1);
  if (isCommutative(value.op) && left->isConstant()) std::swap(left, right);
  Shape shape = shapeOf(value.type);
  Reg first = reg(left);
  return builder.compute(opcode, shape,
                         {first, value.type.isFloat() ? reg(right) : immediateOrReg(opcode, shape, right)});
}

Reg Selector::selectShift(const Value& value) {
  support::require(value.operand(1)->isConstant(), "the target must select shifts by a register");
  Reg shifted = shiftedInput(value);
  unsigned count = constantShift(value);
  return count == 0 ? shifted : builder.compute(commonShifts[value.op], shapeOf(value.type), {shifted, count});
}

Reg Selector::selectMinMax(const Value& value) {
  bool isSigned = !isUnsignedMinMax(value.op);
  Shape shape = shapeOf(value.type);
  Reg left = extended(value.operand(0), isSigned);
  Reg right = extended(value.operand(1), isSigned);
  compare(shape, left, right);
  Condition less = isSigned ? Condition::Lt : Condition::Below;
  return selectIf(isMinimum(value.op) ? less : inverted(less), shape, left, right);
}

Reg Selector::selectWrappedMinimum(const Value& minimum, Opcode add, Condition carried) {
  if (minimum.type.bits() < 32) return {};
  auto addsConstant = [](const Value* value) { return value->is(Op::Add) && value->operand(1)->isConstant(); };
  for (unsigned index : {1, 0}) {
    const Value* sum = minimum.operand(index);
    const Value* start = minimum.operand(1 - index);
    if (!absorbs(sum, Op::Add) || !addsConstant(sum)) continue;
    auto addend = static_cast<uint64_t>(sum->operand(1)->bits());
    if (sum->operand(0) != start) {
      // The mid-end has turned (y + 1) + K into y + (K + 1).
      if (!addsConstant(start) || start->operand(0) != sum->operand(0)) continue;
      addend -= start->operand(1)->bits();
    }
    Shape shape = shapeOf(minimum.type);
    Reg original = reg(start);
    Reg total = binary(add, shape, original, static_cast<int64_t>(addend));
    return builder.compute(op::Select, shape, {total, original}, carried);
  }
  return {};
}

Reg Selector::selectNarrowMulHigh(const Value& value) {
  bool isSigned = value.is(Op::SMulHigh);
  Reg left = extended(value.operand(0), isSigned);
  Reg product = builder.compute(op::Mul, 4, {left, extended(value.operand(1), isSigned)});
  return builder.compute(op::Shr, 4, {product, value.type.bits()});
}

Reg Selector::selectConversion(const Value& value) {
  const Value* source = value.operand(0);
  Shape from = shapeOf(source->type);
  Shape to = shapeOf(value.type);
  switch (value.op) {
    case Op::Trunc: return from == to ? reg(source) : lowHalf(reg(source));
    case Op::ZExt:
    case Op::SExt: {
      bool isSigned = value.is(Op::SExt);
      selected_[value.id].upper = isSigned ? Upper::Signs : Upper::Zeros;
      return to.bytes == 8 ? widened(source, isSigned) : extended(source, isSigned);
    }
    case Op::FpTrunc: return builder.compute(op::FloatTruncate, to, {reg(source)});
    case Op::FpExt: return builder.compute(op::FloatExtend, to, {reg(source)});
    case Op::SiToFp: return builder.compute(to.bytes == 4 ? op::IntToFloat32 : op::IntToFloat64, from, {reg(source)});
    case Op::FpToSi: return builder.compute(from.bytes == 4 ? op::Float32ToInt : op::Float64ToInt, to, {reg(source)});
    case Op::Bitcast: return bitcast(reg(source), to.bytes);
    case Op::PtrToInt:
    case Op::IntToPtr: return reg(source);
    default: support::internalError("cannot select " + std::string(nameOf(value.op)));
  }
}

}  // namespace backend
