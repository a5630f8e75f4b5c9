// Selects addresses for AArch64.

#include <cstdlib>

#include "backend/aarch64/immediates.h"
#include "backend/aarch64/selector.h"
#include "backend/mir/module.h"

namespace backend::aarch64 {

using ir::Op;

Reg ArmSelector::addIndex(const Address& address) {
  unsigned shift = log2(address.scale);
  if (address.extend != Address::Extend::None) {
    return builder.compute(address.extend == Address::Extend::Signed ? AddSxtw : AddUxtw, 8,
                           {address.base, address.index, shift});
  }
  if (shift == 0) return builder.compute(op::Add, 8, {address.base, address.index});
  return builder.compute(AddLsl, 8, {address.base, address.index, shift});
}

/// A small power of two is left to the access. Any other product is added to the base, in one instruction.
void ArmSelector::addProduct(Address& address, Subscript subscript, int64_t stride) {
  const Value* index = subscript.value;
  if (stride == 1 && index->type == ir::i64 && absorbs(index, Op::Mul)) {
    address.base = multiplyAdd(*index, address.base, true);
    return;
  }
  if (index->type == ir::i64 && absorbs(index, Op::Sub) && index->operand(0)->isConstant(0) && isPowerOfTwo(stride)) {
    address.base = builder.compute(SubLsl, 8, {address.base, reg(index->operand(1)), log2(stride)});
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
