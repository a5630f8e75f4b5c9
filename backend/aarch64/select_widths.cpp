// Selects the vector operations that change the width of lanes, for NEON.
#include "backend/aarch64/selector.h"

namespace backend::aarch64 {
namespace {

using ir::Op;

/// Each widening opcode comes in four forms: signed on the lower half and on the upper one, and then unsigned.
Opcode formFor(Opcode first, const ir::Value& unpack) {
  return first + (unpack.is(Op::UnpackUnsigned) ? 2 : 0) + unpack.half();
}

}  // namespace

Reg ArmSelector::selectUnpack(const Value& unpack) {
  const Value* source = unpack.operand(0);
  Shape shape = shapeOf(source->type);
  if (source->type.isFloat()) return builder.compute(formFor(VFloatExtend, unpack), shape, {reg(source)});
  Reg wide = builder.compute(formFor(VSxtl, unpack), shape, {reg(source)});
  return unpack.type.isFloat() ? builder.compute(VSignedToFloat, shapeOf(unpack.type), {wide}) : wide;
}

Reg ArmSelector::selectPack(const Value& pack) {
  auto part = [&](const Value* source) {
    bool converts = source->type.isFloat() && !pack.type.isFloat();
    return converts ? builder.compute(VFloatToSigned, shapeOf(source->type), {reg(source)}) : reg(source);
  };
  return builder.compute(pack.type.isFloat() ? VFloatTruncate : Uzp1, shapeOf(pack.type),
                         {part(pack.operand(0)), part(pack.operand(1))});
}

/// A sum, a difference or a product can unpack its operands itself. None if the value is no such thing.
Reg ArmSelector::selectWidening(const Value& value) {
  if (!value.is(Op::Add) && !value.is(Op::Sub) && !value.is(Op::Mul)) return {};
  auto isUnpacked = [&](const Value* operand) { return isUnpacking(operand->op) && matches(operand, operand->op); };
  const Value* left = value.operand(0);
  const Value* right = value.operand(1);
  if (value.is(Op::Add) && !isUnpacked(right)) std::swap(left, right);
  if (!isUnpacked(right)) return {};
  Shape shape = shapeOf(right->operand(0)->type);
  if (isUnpacked(left) && left->op == right->op && left->half() == right->half()) {
    Opcode first = VSmull;
    if (!value.is(Op::Mul)) first = value.is(Op::Add) ? VSaddl : VSsubl;
    return builder.compute(formFor(first, *right), shape, {reg(left->operand(0)), reg(right->operand(0))});
  }
  if (!value.is(Op::Add)) return {};
  return builder.compute(formFor(VSaddw, *right), shape, {reg(left), reg(right->operand(0))});
}

}  // namespace backend::aarch64
