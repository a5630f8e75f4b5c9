// Selects the vector operations that move data between lanes, for NEON.
#include "backend/aarch64/selector.h"
#include "backend/aarch64/target.h"
#include "backend/mir/permutation.h"

namespace backend::aarch64 {

using ir::Op;

/// One table look-up does any permutation, and its table can leave the loop.
void ArmTarget::lowerPerm(Builder& builder, const Instruction& perm) const {
  Permutation permutation(perm);
  Reg source = perm[1].reg;
  if (perm.shape.lane == 8 && permutation[0] == 1 && permutation[1] == 0) {
    builder.emit(Ext, perm.shape, {perm.result(), source, source, 8});
    return;
  }
  std::string identity;
  for (char index = 0; index < static_cast<char>(perm.shape.bytes); ++index) identity += index;
  builder.emit(Tbl, perm.shape, {perm.result(), source, builder.loadConstant(permutation.appliedTo(identity))});
}

Reg ArmSelector::splat(Shape shape, Reg scalar) {
  return builder.compute(function.bankOf(scalar) == Bank::General ? Dup : DupLane, shape, {scalar});
}

Reg ArmSelector::extract(ir::Type vectorType, Reg vector, unsigned lane) {
  Reg result = function.newRegister(classOf(vectorType.scalar()));
  builder.emit(Umov, shapeOf(vectorType), {result, vector, lane});
  return result;
}

Reg ArmSelector::insert(Shape shape, Reg vector, Reg scalar, unsigned lane) {
  return builder.compute(function.bankOf(scalar) == Bank::General ? Ins : InsLane, shape, {vector, scalar, lane});
}

Reg ArmSelector::reduce(Op combining, ir::Type type, Reg vector) {
  Shape shape = shapeOf(type);
  auto across = [&](Opcode opcode) { return bitcast(builder.compute(opcode, shape, {vector}), shape.lane); };
  if (combining == Op::Add) return across(shape.lane == 4 ? Addv : Addp);
  constexpr MinMaxOpcodes acrossLanes = {Sminv, Smaxv, Uminv, Umaxv};
  if (shape.lane == 4 && isMinMax(combining)) return across(acrossLanes[combining]);
  // Otherwise the upper half is folded onto the lower until one lane is left.
  for (unsigned distance = shape.bytes / 2; distance >= shape.lane; distance /= 2) {
    vector = combine(combining, shape, vector, builder.compute(Ext, shape, {vector, vector, distance}));
  }
  return extract(type, vector, 0);
}

void ArmSelector::selectLoadInterleaved(const Value& load) {
  Shape shape = shapeOf(load.type);
  shape.count = load.fieldCount();
  Reg tuple =
      builder.compute(LoadTuple, shape, {legalised(addressOf(load.operand(0)), LoadTuple, shape.bytes * shape.count)});
  std::vector<const Value*> results = resultsOf(load);
  for (unsigned field = 0; field < results.size(); ++field) {
    Operand part = Operand::use(tuple, shape.bytes);
    part.part = field;
    if (results[field] != nullptr) bind(*results[field], builder.compute(op::Copy, shape.bytes, {part}));
  }
}

void ArmSelector::selectStoreInterleaved(const Value& store) {
  Shape shape = shapeOf(store.operand(1)->type);
  shape.count = store.operandCount() - 1;
  std::vector<Reg> fields;
  for (unsigned index = 1; index < store.operandCount(); ++index) fields.push_back(reg(store.operand(index)));
  Reg tuple = builder.compute(op::Tuple, Shape(shape.bytes, 0, shape.count), {fields[0]});
  for (Reg field : std::span(fields).subspan(1)) {
    builder.block()->terminator()->operands.push_back(Operand::use(field, shape.bytes));
  }
  builder.emit(StoreTuple, shape,
               {legalised(addressOf(store.operand(0)), StoreTuple, shape.bytes * shape.count), tuple});
}

}  // namespace backend::aarch64
