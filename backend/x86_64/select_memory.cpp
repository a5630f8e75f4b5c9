// Selects addresses and stores for x86-64.

#include <bit>

#include "backend/x86_64/selector.h"

namespace backend::x86_64 {
namespace {

using ir::Op;

constexpr unsigned maxScale = 8;
/// How far above a store its load may be for the two to become one instruction.
constexpr unsigned maxUpdateDistance = 12;

Opcode updateOpcode(Op op) {
  switch (op) {
    case Op::Add: return AddTo;
    case Op::Sub: return SubFrom;
    case Op::And: return AndTo;
    case Op::Or: return OrTo;
    case Op::Xor: return XorTo;
    default: return op::None;
  }
}

/// Whether `load` reads what `store` then overwrites, with nothing written in between.
bool isReadJustBefore(const ir::Value* load, const ir::Value& store) {
  if (!load->is(Op::Load) || !load->access.isPlain() || !load->hasOneUse() || load->operand(0) != store.operand(0)) {
    return false;
  }
  const ir::Value* at = store.previous;
  for (unsigned distance = 0; at != nullptr && at != load && distance < maxUpdateDistance; ++distance) {
    const ir::OpEffects& effects = infoOf(at->op).effects;
    if (effects.writes || effects.isBarrier || (at->is(Op::Load) && !at->access.isPlain())) return false;
    at = at->previous;
  }
  return at == load;
}

}  // namespace

Reg X86Selector::addIndex(const Address& address) {
  if (address.base && address.scale == 1) return builder.compute(op::Add, 8, {address.base, address.index});
  return builder.compute(op::Lea, 8, {address});
}

/// The scale takes what it can of the stride, if one `lea` does the rest: i * 24 is (i * 3) * 8.
void X86Selector::addProduct(Address& address, Subscript subscript, int64_t stride) {
  int64_t scale = int64_t{1} << std::countr_zero(static_cast<uint64_t>(stride) | maxScale);
  if (stride != scale && !isLeaFactor(stride / scale)) scale = 1;
  setIndex(address, subscript, scale);
  address.index = multiply(8, address.index, stride / scale);
}

/// `*p = *p + x` and the like are one instruction.
bool X86Selector::selectStore(const Value& store) {
  const Value* value = store.operand(1);
  Opcode opcode = updateOpcode(value->op);
  if (opcode == op::None || !store.access.isPlain() || value->type.isVector() || !absorbs(value)) return false;
  const Value* other = value->operand(1);
  if (!isReadJustBefore(value->operand(0), store)) {
    if (!isCommutative(value->op) || !isReadJustBefore(other, store)) return false;
    other = value->operand(0);
  }
  Shape shape = value->type.bytes();
  Input operand = immediateOrReg(opcode, shape, other);
  builder.emit(opcode, shape, {legalised(addressOf(store.operand(0)), opcode, shape.bytes), operand});
  return true;
}

/// The fields are gp_offset, fp_offset, overflow_arg_area and reg_save_area.
void X86Selector::fillVaList(const Address& list, const VariadicArea& area) {
  auto vectorStart = static_cast<unsigned>(8 * target.convention.arguments.general.size());
  store(list, 4, 8 * area.namedGeneral);
  store(list.plus(4), 4, vectorStart + VariadicArea::vectorStride * area.namedVector);
  store(list.plus(8), 8, addressInRegister(Address::at(Anchor::slot(area.stack))));
  store(list.plus(16), 8, addressInRegister(Address::at(Anchor::slot(area.registers))));
}

}  // namespace backend::x86_64
