// Selects the vector operations that move data between lanes, for SSE2 and AVX2.
#include <algorithm>

#include "backend/mir/permutation.h"
#include "backend/x86_64/selector.h"
#include "backend/x86_64/target.h"

namespace backend::x86_64 {
namespace {

constexpr unsigned xmmBytes = 16;
constexpr unsigned dwordBytes = 4;

/// The immediate of a shuffle of four.
constexpr int order(unsigned first, unsigned second, unsigned third, unsigned fourth) {
  return static_cast<int>(first | second << 2 | third << 4 | fourth << 6);
}

void permute(Builder& builder, Reg result, Shape shape, Reg source, const Permutation& permutation) {
  auto dword = [&](unsigned index) { return permutation.sourceOfPart(index, shape.lane / dwordBytes); };
  if (shape.bytes == xmmBytes) {
    builder.emit(ShuffleDwords, shape, {result, source, order(dword(0), dword(1), dword(2), dword(3))});
  } else if (shape.lane == 8) {
    builder.emit(PermuteQwords, shape,
                 {result, source, order(permutation[0], permutation[1], permutation[2], permutation[3])});
  } else {
    std::string indices(shape.bytes, '\0');
    for (size_t lane = 0; lane < shape.lanes(); ++lane) indices[lane * dwordBytes] = static_cast<char>(dword(lane));
    builder.emit(PermuteDwords, shape, {result, builder.loadConstant(indices), source});
  }
}

}  // namespace

void X86Target::lowerPerm(Builder& builder, const Instruction& perm) const {
  permute(builder, perm.result(), perm.shape, perm[1].reg, Permutation(perm));
}

Reg X86Selector::splat(Shape shape, Reg scalar) {
  if (function.bankOf(scalar) == Bank::General) scalar = bitcast(scalar, std::max<unsigned>(shape.lane, dwordBytes));
  if (hasAvx2_) return builder.compute(Broadcast, shape, {scalar});
  Reg wide = builder.compute(SplatLow, Shape(xmmBytes, std::max<unsigned>(shape.lane, dwordBytes)),
                             {scalar, shape.lane == 8 ? order(0, 1, 0, 1) : 0});
  if (shape.lane >= dwordBytes) return wide;
  for (unsigned lane = shape.lane; lane < dwordBytes; lane *= 2) {
    wide = builder.compute(UnpackLow, Shape(xmmBytes, lane), {wide, wide});
  }
  return builder.compute(ShuffleDwords, shape, {wide, 0});
}

Reg X86Selector::extract(ir::Type vectorType, Reg vector, unsigned lane) {
  Shape half(xmmBytes, shapeOf(vectorType).lane);
  if (lane >= half.lanes()) vector = builder.compute(UpperHalf, shapeOf(vectorType), {vector});
  unsigned dword = lane % half.lanes() * half.lane / dwordBytes;
  if (dword != 0) vector = builder.compute(ShuffleDwords, half, {vector, order(dword, (dword + 1) % 4, 0, 0)});
  return vectorType.isFloat() ? builder.compute(op::Copy, half.lane, {vector}) : bitcast(vector, half.lane);
}

Reg X86Selector::insert(Shape shape, Reg vector, Reg scalar, unsigned lane) {
  return blendLanes(shape, 1U << lane, splat(shape, scalar), vector);
}

Reg X86Selector::blendLanes(Shape shape, unsigned laneBits, Reg ifSet, Reg ifClear) {
  std::string mask;
  int dwordBits = 0;
  for (unsigned dword = 0; dword < shape.bytes / dwordBytes; ++dword) {
    bool isSet = (laneBits >> (dword * dwordBytes / shape.lane) & 1) != 0;
    mask.append(dwordBytes, isSet ? '\xFF' : '\0');
    dwordBits |= int{isSet} << dword;
  }
  if (!hasAvx2_) return blend(shape, builder.loadConstant(mask), ifSet, ifClear);
  return builder.compute(VBlendDwords, shape, {ifClear, ifSet, dwordBits});
}

/// Folds the upper half onto the lower until one lane is left.
Reg X86Selector::reduce(ir::Op combining, ir::Type type, Reg vector) {
  ir::Type half = type.withLanes(xmmBytes / type.scalar().bytes());
  auto foldIn = [&](Reg upperPart) { vector = combine(combining, half, upperPart, vector); };
  if (type != half) foldIn(builder.compute(UpperHalf, shapeOf(type), {vector}));
  foldIn(builder.compute(ShuffleDwords, shapeOf(half), {vector, order(2, 3, 0, 1)}));
  if (half.lanes > 2) foldIn(builder.compute(ShuffleDwords, shapeOf(half), {vector, order(1, 0, 3, 2)}));
  return extract(half, vector, 0);
}

/// Lane N of the result is element `elements[N]` of the sources laid end to end.
Reg X86Selector::gather(Shape shape, std::span<const Reg> sources, std::span<const unsigned> elements) {
  Reg result;
  for (unsigned source = 0; source < sources.size(); ++source) {
    unsigned laneBits = 0;
    for (unsigned lane = 0; lane < shape.lanes(); ++lane) {
      laneBits |= unsigned{elements[lane] / shape.lanes() == source} << lane;
    }
    if (laneBits == 0) continue;
    Reg moved = function.newRegister({Bank::Vector, shape.bytes});
    permute(builder, moved, shape, sources[source],
            Permutation::from(shape.lanes(), [&](unsigned lane) { return elements[lane] % shape.lanes(); }));
    result = result ? blendLanes(shape, laneBits, moved, result) : moved;
  }
  return result;
}

void X86Selector::selectLoadInterleaved(const Value& load) {
  Shape shape = shapeOf(load.type);
  Address address = addressOf(load.operand(0));
  std::vector<Reg> loaded;
  for (unsigned index = 0; index < load.fieldCount(); ++index) {
    loaded.push_back(builder.computeAs(classOf(load.type), op::Load,
                                       {legalised(address.plus(index * shape.bytes), op::Load, shape.bytes)}));
  }
  if (shape.lane < dwordBytes) return loadNarrowRecords(load, loaded);
  std::vector<const Value*> results = resultsOf(load);
  for (unsigned field = 0; field < results.size(); ++field) {
    if (results[field] == nullptr) continue;
    if (load.fieldCount() == 2 && shape.lane == dwordBytes) {
      // `shufps` works within each half, which leaves the middle quarters of a ymm register swapped.
      Reg picked =
          builder.compute(ShuffleTwo, shape, {loaded[0], loaded[1], order(field, field + 2, field, field + 2)});
      bind(*results[field],
           shape.bytes == xmmBytes ? picked : builder.compute(PermuteQwords, shape, {picked, order(0, 2, 1, 3)}));
      continue;
    }
    std::vector<unsigned> elements;
    for (unsigned lane = 0; lane < shape.lanes(); ++lane) elements.push_back(lane * results.size() + field);
    bind(*results[field], gather(shape, loaded, elements));
  }
}

void X86Selector::selectStoreInterleaved(const Value& store) {
  constexpr int lowerHalves = 0x20;
  constexpr int upperHalves = 0x31;
  Shape shape = shapeOf(store.operand(1)->type);
  std::vector<Reg> fields;
  for (unsigned index = 1; index < store.operandCount(); ++index) fields.push_back(reg(store.operand(index)));
  std::vector<Reg> mixed;
  if (fields.size() == 2) {
    Reg low = builder.compute(UnpackLow, shape, {fields[0], fields[1]});
    Reg high = builder.compute(UnpackHigh, shape, {fields[0], fields[1]});
    mixed = {low, high};
    if (shape.bytes != xmmBytes) {
      mixed = {builder.compute(PermuteHalves, shape, {low, high, lowerHalves}),
               builder.compute(PermuteHalves, shape, {low, high, upperHalves})};
    }
  }
  if (mixed.empty() && shape.lane < dwordBytes) mixed = mixNarrowRecords(shape, fields);
  while (mixed.size() < fields.size()) {
    std::vector<unsigned> elements;
    for (unsigned lane = 0; lane < shape.lanes(); ++lane) {
      size_t element = mixed.size() * shape.lanes() + lane;
      elements.push_back(element % fields.size() * shape.lanes() + element / fields.size());
    }
    mixed.push_back(gather(shape, fields, elements));
  }
  Address address = addressOf(store.operand(0));
  for (size_t index = 0; index < mixed.size(); ++index) {
    this->store(address.plus(static_cast<int64_t>(index * shape.bytes)), shape.bytes, mixed[index]);
  }
}

}  // namespace backend::x86_64
