// Selects arithmetic and addresses for RISC-V.
#include <bit>

#include "backend/riscv64/selector.h"
#include "backend/riscv64/target.h"
#include "backend/riscv64/words.h"

namespace backend::riscv64 {
namespace {

using ir::Op;

bool isPowerOfTwo(int64_t value) {
  return value > 0 && std::has_single_bit(static_cast<uint64_t>(value));
}

int log2(int64_t powerOfTwo) {
  return std::countr_zero(static_cast<uint64_t>(powerOfTwo));
}

/// A constant that takes more than three instructions to build is loaded, in two.
void loadWideConstants(MachineFunction& function) {
  for (const Block* block : function.blocks) {
    for (Instruction& instruction : *block) {
      if (!instruction.is(op::Imm)) continue;
      int64_t value = instruction[1].value;
      auto isShifted = [](int64_t bits) { return fitsInt32(bits >> std::countr_zero(static_cast<uint64_t>(bits))); };
      if (fitsInt32(value) || value == INT64_MAX || isShifted(value) || isPowerOfTwo(value + 1)) continue;
      auto bytes = std::bit_cast<std::array<char, sizeof value>>(value);
      instruction.setInfo(function.target.opcodes[op::Load]);
      instruction.setAddress(1, Address::at(Anchor::constant(function.constantFor({bytes.begin(), bytes.end()}))));
    }
  }
}

}  // namespace

void RiscvTarget::select(const ir::Function& source, MachineFunction& function, bool optimise) const {
  RiscvSelector(source, function, optimise).run();
  keepWordsExtended(function);
  loadWideConstants(function);
}

Reg RiscvSelector::selectScalar(const Value& value) {
  Shape shape = shapeOf(value.type);
  const Value* first = value.operand(0);
  switch (value.op) {
    case Op::And: return selectMask(value);
    case Op::ZExt: return selectZeroExtension(value);
    case Op::Trunc: return selectTruncation(value);
    case Op::Shl:
    case Op::LShr:
    case Op::AShr: return selectShift(value);
    case Op::SDiv:
    case Op::UDiv:
    case Op::SRem:
    case Op::URem: return selectDivision(value);
    case Op::SMulHigh:
    case Op::UMulHigh: return selectMulHigh(value, 0);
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

ir::Range RiscvSelector::rangeOf(const Value* value, const ir::Block* block) {
  if (!optimise) return {};
  if (!ranges_) ranges_.emplace(source(), dominators_.emplace(source()));
  return ranges_->at(value, block);
}

/// A value that fits in 32 bits is their extension already.
Reg RiscvSelector::selectTruncation(const Value& truncation) {
  const Value* wide = truncation.operand(0);
  if (wide->type != ir::i64 || truncation.type != ir::i32 || !optimise) return {};
  ir::Range range = rangeOf(wide, truncation.block);
  if (!fitsInt32(range.min) || !fitsInt32(range.max)) return {};
  Reg word = function.newRegister(classOf(ir::i32));
  builder.emit(op::Widen, 8, {word, reg(wide)});
  return word;
}

/// A value that is not negative is extended already.
Reg RiscvSelector::selectZeroExtension(const Value& extension) {
  const Value* narrow = extension.operand(0);
  if (extension.type != ir::i64) return {};
  if (narrow->type != ir::i32) return builder.compute(op::Sext32, 8, {extended(narrow, false)});
  return isNonNegative(narrow, extension.block) ? widened(narrow, true) : Reg();
}

/// The two shifts that clear the upper half can scale the value as well.
Reg RiscvSelector::zeroExtendedWord(const Value* word, unsigned leftShift) {
  return binary(op::Shr, 8, binary(op::Shl, 8, widened(word, true), 32), 32 - leftShift);
}

/// Outside a loop, two shifts beat building a long run of ones. Inside one, the constant is hoisted.
Reg RiscvSelector::selectMask(const Value& value) {
  const Value* mask = value.operand(1);
  if (!mask->isConstant() || isShort(mask->bits()) || isInLoop() || value.type.bits() < 32) return {};
  auto bits = static_cast<uint64_t>(mask->bits());
  if (!std::has_single_bit(bits + 1)) return {};
  Shape shape = shapeOf(value.type);
  int64_t cleared = value.type.bits() - std::countr_one(bits);
  return binary(op::Shr, shape, binary(op::Shl, shape, reg(value.operand(0)), cleared), cleared);
}

/// One multiplication beats any two instructions, unless its constant has to be built for it alone.
Reg RiscvSelector::multiply(Shape shape, Reg value, int64_t factor) {
  if (factor == 1) return value;
  if (isPowerOfTwo(factor)) return binary(op::Shl, shape, value, log2(factor));
  if (!isInLoop() && factor > 2 && fitsInt32(factor)) {
    for (int step : {1, -1}) {
      if (!isPowerOfTwo(factor - step) || log2(factor - step) >= 8 * shape.bytes) continue;
      return builder.compute(step > 0 ? op::Add : op::Sub, shape,
                             {binary(op::Shl, shape, value, log2(factor - step)), value});
    }
  }
  return builder.compute(op::Mul, shape, {value, constant(shape, factor)});
}

Reg RiscvSelector::selectShift(const Value& shift) {
  const Value* shifted = shift.operand(0);
  if (!shift.operand(1)->isConstant()) {
    Reg value = shiftedInput(shift);
    return builder.compute(commonShifts[shift.op], shapeOf(shift.type), {value, reg(shiftCount(shift))});
  }
  if (continuesMulHigh(shift)) return selectMulHigh(*shifted, constantShift(shift));
  bool scalesWord = shift.is(Op::Shl) && absorbs(shifted, Op::ZExt) && shifted->operand(0)->type == ir::i32;
  if (!scalesWord || constantShift(shift) >= 32 || isNonNegative(shifted->operand(0), shifted->block)) return {};
  return zeroExtendedWord(shifted->operand(0), constantShift(shift));
}

Reg RiscvSelector::selectDivision(const Value& value) {
  bool isSigned = isSignedDivision(value.op);
  Opcode quotient = isSigned ? Div : DivUnsigned;
  Opcode remainder = isSigned ? Rem : RemUnsigned;
  Reg dividend = extended(value.operand(0), isSigned);
  return builder.compute(isRemainder(value.op) ? remainder : quotient, shapeOf(value.type),
                         {dividend, extended(value.operand(1), isSigned)});
}

/// `extraShift` is for 32 bits only, where the whole product fits in a register.
Reg RiscvSelector::selectMulHigh(const Value& value, unsigned extraShift) {
  bool isSigned = value.is(Op::SMulHigh);
  Reg left = widened(value.operand(0), isSigned);
  Reg right = widened(value.operand(1), isSigned);
  if (value.type == ir::i64) return builder.compute(isSigned ? MulHigh : MulHighUnsigned, 8, {left, right});
  return lowHalf(binary(isSigned ? op::Sar : op::Shr, 8, builder.compute(op::Mul, 8, {left, right}), 32 + extraShift));
}

Reg RiscvSelector::addIndex(const Address& address) {
  return builder.compute(op::Add, 8, {address.base, address.index});
}

/// No access has an index, so the product goes into the base at once.
void RiscvSelector::addProduct(Address& address, Subscript subscript, int64_t stride) {
  const Value* index = subscript.value;
  bool scalesWord =
      absorbs(index, Op::ZExt) && index->operand(0)->type == ir::i32 && isPowerOfTwo(stride) && log2(stride) < 32;
  Reg product = scalesWord && !isNonNegative(index->operand(0), index->block)
                    ? zeroExtendedWord(index->operand(0), log2(stride))
                    : multiply(8, widened(index, true), stride);
  address.base = builder.compute(op::Add, 8, {address.base, product});
}

/// The parts of a symbol that an offset can reach share its address.
void RiscvSelector::reachSymbol(Address& address, unsigned /*bytes*/) {
  anchorToBase(address, !isShort(address.offset));
}

void RiscvSelector::fillVaList(const Address& list, const VariadicArea& area) {
  store(list, 8, addressInRegister(Address::at(Anchor::slot(area.stack))));
}

}  // namespace backend::riscv64
