// Selects counts of bits, swaps of bytes, roots, roundings and prefetches.
#include "backend/select/selector.h"

namespace backend {

using ir::Op;

/// Where the target has no instruction, the zeros to be counted are first turned into the only ones.
Reg Selector::selectBitCount(const Value& value) {
  Shape shape = shapeOf(value.type);
  Reg bits = reg(value.operand(0));
  if (value.is(Op::PopulationCount)) return countOnes(shape, bits);
  Opcode opcode = value.is(Op::CountLeadingZeros) ? op::LeadingZeros : op::TrailingZeros;
  if (target.opcodes.has(opcode)) return builder.compute(opcode, shape, {bits});
  if (opcode == op::TrailingZeros) {
    bits = builder.compute(op::Or, shape, {bits, builder.compute(op::Neg, shape, {bits})});
  }
  for (unsigned shift = 1; opcode == op::LeadingZeros && shift < value.type.bits(); shift *= 2) {
    bits = builder.compute(op::Or, shape, {bits, binary(op::Shr, shape, bits, shift)});
  }
  return countOnes(shape, builder.compute(op::Not, shape, {bits}));
}

/// Adds neighbouring counts until each byte holds its own. One multiplication then sums those in the top byte.
Reg Selector::countOnes(Shape shape, Reg value) {
  if (target.opcodes.has(op::PopCount)) return builder.compute(op::PopCount, shape, {value});
  constexpr int64_t everyByte = 0x0101010101010101;
  for (auto [shift, mask] : {std::pair(1, 0x55), std::pair(2, 0x33), std::pair(4, 0x0F)}) {
    Reg low = binary(op::And, shape, value, mask * everyByte);
    Reg high = binary(op::And, shape, binary(op::Shr, shape, value, shift), mask * everyByte);
    value = builder.compute(op::Add, shape, {low, high});
  }
  return binary(op::Shr, shape, binary(op::Mul, shape, value, everyByte), 8 * shape.bytes - 8);
}

/// Without an instruction: exchanges neighbouring bytes, then neighbouring pairs of them, and so on.
Reg Selector::selectByteSwap(const Value& value) {
  Shape shape = shapeOf(value.type);
  Reg bits = reg(value.operand(0));
  if (target.opcodes.has(op::ByteSwap)) return builder.compute(op::ByteSwap, shape, {bits});
  for (unsigned width = 8; width < value.type.bits(); width *= 2) {
    auto lowerOfEach = static_cast<int64_t>(UINT64_MAX / ((uint64_t{1} << width) + 1));
    Reg raised = binary(op::Shl, shape, binary(op::And, shape, bits, lowerOfEach), width);
    bits = builder.compute(op::Or, shape,
                           {raised, binary(op::And, shape, binary(op::Shr, shape, bits, width), lowerOfEach)});
  }
  return bits;
}

Reg Selector::selectFloatFunction(const Value& value) {
  Opcode opcode = commonFloatFunction(value.op);
  if (target.opcodes.has(opcode)) return builder.compute(opcode, shapeOf(value.type), {reg(value.operand(0))});
  std::string name(value.is(Op::RoundToZero) ? "trunc" : nameOf(value.op));
  return callLibrary(value.type == ir::f32 ? name + 'f' : name, value, value.type);
}

void Selector::selectPrefetch(const Value& prefetch) {
  constexpr unsigned forWrite = 4;
  builder.emit(op::Prefetch, {},
               {reg(prefetch.operand(0)), prefetch.locality() + (prefetch.is(Op::Prefetch) ? 0 : forWrite)});
}

}  // namespace backend
