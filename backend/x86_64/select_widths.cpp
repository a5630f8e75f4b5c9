// Selects the vector operations that change the width of lanes, or that move lanes of 8 and 16 bits.
#include "backend/x86_64/selector.h"
#include "midend/analysis/known_bits.h"
#include "midend/ir/evaluate.h"

namespace backend::x86_64 {
namespace {

using ir::Op;

constexpr unsigned xmmBytes = 16;
// For the shuffles of four.
constexpr int upperPairFirst = 0b11'10'11'10;
constexpr int evenLanesOfBoth = 0b10'00'10'00;
constexpr int middleLanesSwapped = 0b11'01'10'00;

}  // namespace

/// The half that is unpacked, at the bottom of a register; or in memory, if it has just been loaded from there.
Input X86Selector::halfOf(const Value& unpack) {
  const Value* source = unpack.operand(0);
  Shape shape = shapeOf(source->type);
  if (shape.bytes > xmmBytes && isUnchangedLoad(source, unpack)) {
    return legalised(addressOf(source->operand(0)).plus(int64_t{unpack.half()} * xmmBytes), op::Load, xmmBytes);
  }
  if (unpack.half() == 0) return reg(source);
  if (shape.bytes > xmmBytes) return builder.compute(UpperHalf, shape, {reg(source)});
  return builder.compute(ShuffleDwords, shape, {reg(source), upperPairFirst});
}

Reg X86Selector::selectUnpack(const Value& unpack) {
  const Value* source = unpack.operand(0);
  Shape shape = shapeOf(source->type);
  if (unpack.type.isFloat()) {
    return builder.compute(source->type.isFloat() ? VFloatExtend : VIntToDouble, shapeOf(unpack.type),
                           {halfOf(unpack)});
  }
  if (shape.bytes > xmmBytes) {
    return builder.compute(unpack.is(Op::Unpack) ? VSignExtend : VZeroExtend, shape, {halfOf(unpack)});
  }
  Reg lanes = reg(source);
  Reg upper = constant(source->type, 0);
  if (unpack.is(Op::Unpack)) upper = builder.compute(VGreater, shape, {upper, lanes});
  return builder.compute(unpack.half() == 0 ? UnpackLow : UnpackHigh, shape, {lanes, upper});
}

/// The packing instructions saturate, so a lane must first be brought into their range.
Reg X86Selector::withoutUpperHalves(const Value* vector) {
  Shape shape = shapeOf(vector->type);
  unsigned half = vector->type.bits() / 2;
  if (shape.lane == 4 && !hasAvx2_) {
    return builder.compute(VSar, shape, {builder.compute(VShl, shape, {reg(vector), half}), half});
  }
  int64_t mask = (int64_t{1} << half) - 1;
  if (static_cast<int64_t>(midend::knownZeros(vector) >> half) == mask) return reg(vector);
  return builder.compute(VAnd, shape, {reg(vector), constant(vector->type, mask)});
}

Reg X86Selector::selectPack(const Value& pack) {
  const Value* first = pack.operand(0);
  const Value* second = pack.operand(1);
  Shape shape = shapeOf(first->type);
  if (first->type.isFloat()) {
    Opcode convert = pack.type.isFloat() ? VFloatTruncate : VDoubleToInt;
    Reg lower = builder.compute(convert, shape, {reg(first)});
    Reg upper = builder.compute(convert, shape, {reg(second)});
    return builder.compute(shape.bytes == xmmBytes ? UnpackLow : JoinHalves, shape, {lower, upper});
  }
  Reg packed;
  if (shape.lane == 8) {
    packed = builder.compute(ShuffleTwo, shapeOf(pack.type), {reg(first), reg(second), evenLanesOfBoth});
  } else if (isCompare(first->op) && isCompare(second->op)) {
    packed = builder.compute(PackSigned, shape, {reg(first), reg(second)});
  } else {
    Opcode opcode = shape.lane == 4 && !hasAvx2_ ? PackSigned : PackUnsigned;
    packed = builder.compute(opcode, shape, {withoutUpperHalves(first), withoutUpperHalves(second)});
  }
  // Each half of a ymm register is packed by itself.
  return shape.bytes == xmmBytes ? packed : builder.compute(PermuteQwords, shape, {packed, middleLanesSwapped});
}

/// Works on each 16-byte half alike: its byte N comes from byte `sourceOfByte(N)` of the sources laid end to end.
Reg X86Selector::shuffleBytes(std::span<const Reg> sources, const std::function<unsigned(unsigned)>& sourceOfByte) {
  constexpr char givesZero = '\x80';
  Shape shape(function.classOf(sources[0]).bytes, 1);
  Reg result;
  for (unsigned source = 0; source < sources.size(); ++source) {
    std::string order;
    for (unsigned byte = 0; byte < shape.bytes; ++byte) {
      unsigned from = sourceOfByte(byte % xmmBytes);
      order += from / xmmBytes == source ? static_cast<char>(from % xmmBytes) : givesZero;
    }
    Reg part = builder.compute(ShuffleBytes, shape, {sources[source], builder.loadConstant(order)});
    result = result ? builder.compute(VOr, shape, {result, part}) : part;
  }
  return result;
}

void X86Selector::loadNarrowRecords(const Value& load, std::vector<Reg> loaded) {
  Shape shape = shapeOf(load.type);
  unsigned fields = load.fieldCount();
  if (shape.bytes > xmmBytes) {
    // The first half of the records goes to the lower halves of the registers, and the rest to the upper ones.
    std::vector<Reg> inOrder = loaded;
    for (unsigned lower = 0; lower < fields; ++lower) {
      unsigned upper = lower + fields;
      loaded[lower] = builder.compute(PermuteHalves, shape,
                                      {inOrder[lower / 2], inOrder[upper / 2], lower % 2 | (2 + upper % 2) << 4});
    }
  }
  std::vector<const Value*> results = resultsOf(load);
  for (unsigned field = 0; field < fields; ++field) {
    auto sourceOfByte = [&](unsigned byte) {
      return (byte / shape.lane * fields + field) * shape.lane + byte % shape.lane;
    };
    if (results[field] != nullptr) bind(*results[field], shuffleBytes(loaded, sourceOfByte));
  }
}

/// The inverse.
std::vector<Reg> X86Selector::mixNarrowRecords(Shape shape, std::span<const Reg> fields) {
  auto count = static_cast<unsigned>(fields.size());
  std::vector<Reg> mixed;
  for (unsigned index = 0; index < count; ++index) {
    mixed.push_back(shuffleBytes(fields, [&](unsigned byte) {
      unsigned element = (index * xmmBytes + byte) / shape.lane;
      return element % count * xmmBytes + element / count * shape.lane + byte % shape.lane;
    }));
  }
  if (shape.bytes == xmmBytes) return mixed;
  std::vector<Reg> inOrder;
  for (unsigned lower = 0; lower < 2 * count; lower += 2) {
    unsigned upper = lower + 1;
    inOrder.push_back(builder.compute(
        PermuteHalves, shape, {mixed[lower % count], mixed[upper % count], lower / count | (2 + upper / count) << 4}));
  }
  return inOrder;
}

}  // namespace backend::x86_64
