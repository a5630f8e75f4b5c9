// Selects addresses and stores for x86-64.

#include <bit>

#include "backend/x86_64/selector.h"
#include "midend/ir/evaluate.h"

namespace backend::x86_64 {
namespace {

using ir::Op;

constexpr unsigned maxScale = 8;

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

/// `*p = *p + x` and the like are one instruction, on bytes and shorts too, which C computes with as ints.
bool X86Selector::selectStore(const Value& store) {
  const Value* value = store.operand(1);
  Shape shape = value->type.bytes();
  bool isNarrowed = absorbs(value, Op::Trunc) && value->type.bits() < 32 && value->operand(0)->type == ir::i32;
  if (isNarrowed) value = value->operand(0);
  Opcode opcode = updateOpcode(value->op);
  if (opcode == op::None || !store.access.isPlain() || value->type.isVector() || !absorbs(value)) return false;
  auto isOldValue = [&](const Value* operand) {
    if (isNarrowed && isExtension(operand->op) && operand->hasOneUse()) operand = operand->operand(0);
    return operand->hasOneUse() && operand->type == store.operand(1)->type && isUnchangedLoad(operand, store) &&
           operand->operand(0) == store.operand(0);
  };
  const Value* other = value->operand(1);
  if (!isOldValue(value->operand(0))) {
    if (!isCommutative(value->op) || !isOldValue(other)) return false;
    other = value->operand(0);
  }
  Input operand =
      other->isConstant() ? immediateOrReg(opcode, shape, signExtended(other->bits(), shape.bytes)) : Input(reg(other));
  builder.emit(opcode, shape, {legalised(addressOf(store.operand(0)), opcode, shape.bytes), operand});
  return true;
}

/// The load of a byte or a short that only this value extends, if a comparison may read it from memory itself.
const ir::Value* X86Selector::narrowLoadIn(const Value* value) const {
  if (isExtension(value->op) && value->hasOneUse()) value = value->operand(0);
  bool isNarrow = value->type == ir::i8 || value->type == ir::i16;
  return isNarrow && value->hasOneUse() && isUnchangedLoad(value, current()) ? value : nullptr;
}

/// Compares a byte or a short in memory with a constant, or with a value that was extended in the same way.
std::optional<Condition> X86Selector::compareNarrowMemory(const Value& compare) {
  for (unsigned side = 0; side < 2; ++side) {
    const Value* extension = compare.operand(side);
    const Value* other = compare.operand(1 - side);
    const Value* load = narrowLoadIn(extension);
    if (load == nullptr) continue;
    bool isUnsigned = extension->is(Op::ZExt);
    Shape shape = load->type.bytes();
    int64_t narrowed = signExtended(other->bits(), shape.bytes);
    bool fits = other->isConstant()
                    ? other->bits() == (isUnsigned ? static_cast<int64_t>(asUnsigned(load->type, narrowed)) : narrowed)
                    : extension == load || (other->is(extension->op) && other->operand(0)->type == load->type);
    // A 16-bit immediate stalls the decoder.
    if (!fits || (other->isConstant() && narrowed != signExtended(narrowed, 1))) continue;
    bool isShared = !isExtension(other->op) || extension == load || !absorbs(other);
    Input right = other->isConstant() ? Input(narrowed) : Input(reg(isShared ? other : other->operand(0)));
    builder.emit(CmpNarrow, shape, {legalised(addressOf(load->operand(0)), CmpNarrow, shape.bytes), right});
    ir::Predicate predicate = side == 0 ? compare.predicate : swapped(compare.predicate);
    return conditionFor(isUnsigned ? asUnsigned(predicate) : predicate);
  }
  return std::nullopt;
}

/// The low byte of a register, such as a `_Bool` that a call returns, is tested without an extension.
std::optional<Condition> X86Selector::testLowByte(const Value& compare) {
  const Value* byte = compare.operand(0);
  if (!isEquality(compare.predicate) || !compare.operand(1)->isConstant(0) || byte->type != ir::i8 ||
      !byte->is(Op::Trunc)) {
    return std::nullopt;
  }
  builder.emit(TestByte, 4, {reg(byte)});
  return conditionFor(compare.predicate);
}

Condition X86Selector::setFlags(const Value* condition) {
  bool isLastUse = optimise && condition->is(Op::ICmp) && (condition == &current() || condition->hasOneUse());
  if (!isLastUse || !isRedone(condition)) return Selector::setFlags(condition);
  std::optional<Condition> narrow = compareNarrowMemory(*condition);
  if (!narrow) narrow = testLowByte(*condition);
  return narrow ? *narrow : Selector::setFlags(condition);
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
