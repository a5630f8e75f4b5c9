// Selects f80 arithmetic. The x87 reaches only memory, so each operation pushes its operands from slots, and pops its
// result into one. From there the result is loaded into a vector register, which is swept away if only the x87 uses it.
#include "backend/x86_64/selector.h"
#include "midend/ir/evaluate.h"

namespace backend::x86_64 {
namespace {

using ir::Op;
using ir::Predicate;

constexpr unsigned x87Bytes = 16;

Opcode opcodeFor(Op op) {
  switch (op) {
    case Op::FAdd: return X87Add;
    case Op::FSub: return X87Sub;
    case Op::FMul: return X87Mul;
    case Op::FDiv: return X87Div;
    case Op::FNeg: return X87Neg;
    default: return X87Abs;
  }
}

}  // namespace

Address X86Selector::x87Scratch() {
  if (!x87Scratch_) x87Scratch_ = scratchSlot(x87Bytes);
  return *x87Scratch_;
}

void X86Selector::pushFromRegister(Reg value, unsigned bytes) {
  store(x87Scratch(), bytes, value);
  builder.emit(X87Load, bytes, {x87Scratch()});
}

void X86Selector::pushX87(const Value* value) {
  if (value->is(Op::WideConst)) {
    builder.emit(X87Load, x87Bytes, {Address::at(Anchor::constant(function.constantFor(bytesOf(value->wideBits()))))});
    return;
  }
  Reg source = reg(value);
  if (auto home = x87Homes_.find(source); home != x87Homes_.end()) {
    builder.emit(X87Load, x87Bytes, {home->second});
  } else {
    pushFromRegister(source, value->type.bytes());
  }
}

/// The six bytes of padding become zeros. After a longjmp only registers are restored, so such a function keeps no
/// homes.
Reg X86Selector::popX87(ir::Type type) {
  if (type != ir::f80) {
    builder.emit(X87Store, type.bytes(), {x87Scratch()});
    return builder.computeAs(classOf(type), op::Load, {x87Scratch()});
  }
  Address home = function.isReentered ? x87Scratch() : scratchSlot(x87Bytes);
  store(home.plus(8), 8, 0);
  builder.emit(X87Store, x87Bytes, {home});
  Reg result = builder.computeAs(classOf(ir::f80), op::Load, {home});
  if (!function.isReentered) x87Homes_[result] = home;
  return result;
}

/// An unsigned value with its top bit set is read as negative, so 2^64 is added to it.
void X86Selector::pushInteger(const Value& conversion) {
  Reg integer = widened(conversion.operand(0), conversion.is(Op::SiToFp));
  store(x87Scratch(), 8, integer);
  builder.emit(X87LoadInteger, {}, {x87Scratch()});
  if (conversion.is(Op::SiToFp) || conversion.operand(0)->type != ir::i64) return;
  pushFromRegister(binary(op::And, 8, binary(op::Sar, 8, integer, 63), ir::floatToBits(ir::f32, 0x1p64)), 4);
  builder.emit(X87Add, {}, {});
}

Reg X86Selector::popInteger() {
  builder.emit(X87StoreInteger, {}, {x87Scratch()});
  return builder.computeAs(classOf(ir::i64), op::Load, {x87Scratch()});
}

/// From 2^63 up, the signed conversion gives just the top bit, and converting x - 2^63 gives the rest.
Reg X86Selector::selectX87ToUnsigned(const Value* value) {
  pushX87(value);
  Reg direct = popInteger();
  pushX87(value);
  pushFromRegister(constant(Shape(4), ir::floatToBits(ir::f32, 0x1p63)), 4);
  builder.emit(X87Sub, {}, {});
  Reg rest = builder.compute(op::And, 8, {popInteger(), binary(op::Sar, 8, direct, 63)});
  return builder.compute(op::Or, 8, {direct, rest});
}

Reg X86Selector::selectX87(const Value& value) {
  if (value.is(Op::FpToUi) && value.type == ir::i64) return selectX87ToUnsigned(value.operand(0));
  if (value.is(Op::SiToFp) || value.is(Op::UiToFp)) {
    pushInteger(value);
    return popX87(ir::f80);
  }
  for (const Value* operand : value.operands()) pushX87(operand);
  switch (value.op) {
    case Op::FpExt:
    case Op::FpTrunc: return popX87(value.type);
    case Op::FpToSi:
    case Op::FpToUi: return value.type == ir::i64 ? popInteger() : lowHalf(popInteger());
    default: builder.emit(opcodeFor(value.op), {}, {}); return popX87(ir::f80);
  }
}

/// The flags are those of comparing the top of the stack with the value beneath it; see compareFloats.
Condition X86Selector::compareX87(const Value& compare) {
  bool swaps = compare.predicate == Predicate::Lt || compare.predicate == Predicate::Le;
  pushX87(compare.operand(swaps ? 0 : 1));
  pushX87(compare.operand(swaps ? 1 : 0));
  if (isEquality(compare.predicate)) {
    builder.emit(op::Cmp, 4, {builder.compute(X87Equal, {}, {}), 0});
    return compare.predicate == Predicate::Eq ? Condition::Ne : Condition::Eq;
  }
  builder.emit(X87Compare, {}, {});
  bool isStrict = compare.predicate == Predicate::Lt || compare.predicate == Predicate::Gt;
  return isStrict ? Condition::Above : Condition::AboveEq;
}

}  // namespace backend::x86_64
