#include "midend/lower/legalise.h"

#include "midend/context.h"
#include "midend/ir/builder.h"
#include "midend/lower/expand_division.h"

namespace midend {
namespace {

using namespace ir;

Value* laneOf(Builder& builder, Value* vector, unsigned lane) {
  if (vector->isConstant()) return builder.constant(vector->type.scalar(), vector->bits());
  return builder.make(Op::Extract, vector->type.scalar(), {vector}, lane);
}

template <typename MakeLane>
Value* buildVector(Builder& builder, Type type, MakeLane makeLane) {
  Value* vector = builder.constant(type, 0);
  for (unsigned lane = 0; lane < type.lanes; ++lane) {
    vector = builder.make(Op::Insert, type, {vector, makeLane(lane)}, lane);
  }
  return vector;
}

Value* computeByLanes(Value* instruction) {
  Builder builder(instruction);
  Type element = instruction->type.scalar();
  return buildVector(builder, instruction->type, [&](unsigned lane) {
    std::vector<Value*> operands;
    for (Value* operand : instruction->operands()) operands.push_back(laneOf(builder, operand, lane));
    Value* scalar = builder.insert(builder.function().createCopy(*instruction, operands));
    scalar->type = isCompare(scalar->op) ? i1 : element;
    return isCompare(scalar->op) ? builder.convert(Op::SExt, scalar, element) : scalar;
  });
}

Value* reduceByLanes(Value* reduce) {
  Builder builder(reduce);
  Value* vector = reduce->operand(0);
  Value* total = laneOf(builder, vector, 0);
  for (unsigned lane = 1; lane < vector->type.lanes; ++lane) {
    total = builder.binary(reduce->reduction, total, laneOf(builder, vector, lane));
  }
  return total;
}

/// Narrow lanes are widened, and their halves combined, until they have 32 bits. Null if the target cannot do that.
Value* reduceInWiderLanes(const Value* reduce, Builder builder, const TargetFacts& target) {
  Value* vector = reduce->operand(0);
  Op op = reduce->reduction;
  for (unsigned bits = 2 * vector->type.bits(); bits <= 32; bits *= 2) {
    Type wide = integerType(bits).withLanes(vector->type.lanes / 2);
    if (!target.canSelect(op, wide)) return nullptr;
    Op unpack = op == Op::SMin || op == Op::SMax ? Op::Unpack : Op::UnpackUnsigned;
    Value* lower = builder.make(unpack, wide, {vector}, 0);
    vector = builder.binary(op, lower, builder.make(unpack, wide, {vector}, 1));
  }
  if (vector == reduce->operand(0)) return nullptr;
  Value* total = builder.make(Op::Reduce, i32, {vector});
  total->reduction = op;
  return builder.resize(total, reduce->type, false);
}

Value* loadByLanes(Value* load) {
  Builder builder(load);
  Type element = load->type.scalar();
  auto loadField = [&](unsigned field) {
    return buildVector(builder, load->type, [&](unsigned lane) {
      return builder.load(
          element, builder.offset(load->operand(0), (int64_t{lane} * load->fieldCount() + field) * element.bytes()));
    });
  };
  while (load->next->is(Op::Result)) load->next->replaceWith(loadField(load->next->resultIndex()));
  return loadField(0);
}

void storeByLanes(Value* store) {
  Builder builder(store);
  Type type = store->operand(1)->type;
  int64_t offset = 0;
  for (unsigned lane = 0; lane < type.lanes; ++lane) {
    for (unsigned field = 1; field < store->operandCount(); ++field, offset += type.scalar().bytes()) {
      Value* address = builder.offset(store->operand(0), offset);
      builder.store(address, laneOf(builder, store->operand(field), lane));
    }
  }
}

/// The instructions that the target cannot select, although their vectors fit its registers.
std::vector<Value*> findIllegal(const Function& function, const TargetFacts& target) {
  std::vector<Value*> found;
  for (const Block* block : function.blocks()) {
    for (Value* instruction : block->instructions()) {
      if (target.canSelect(*instruction)) continue;
      if (target.canSelect(Op::Extract, workingType(*instruction)) && target.canSelect(Op::Insert, instruction->type)) {
        found.push_back(instruction);
      }
    }
  }
  return found;
}

}  // namespace

bool legaliseVectors(Function& function, Context& context) {
  std::vector<Value*> illegal = findIllegal(function, context.target);
  if (illegal.empty()) return false;
  for (Value* division : illegal) {
    if (!canExpandVectorDivision(division, division->type, context.target)) continue;
    division->replaceWith(expandVectorDivision(division));
    context.count("legalise.division");
  }
  for (Value* instruction : findIllegal(function, context.target)) {
    switch (instruction->op) {
      case Op::Reduce: {
        Value* total = reduceInWiderLanes(instruction, Builder(instruction), context.target);
        instruction->replaceAllUsesWith(total ? total : reduceByLanes(instruction));
        break;
      }
      case Op::LoadInterleaved: instruction->replaceAllUsesWith(loadByLanes(instruction)); break;
      case Op::StoreInterleaved: storeByLanes(instruction); break;
      default: instruction->replaceAllUsesWith(computeByLanes(instruction));
    }
    instruction->erase();
    context.count("legalise.by-lanes");
  }
  return true;
}

}  // namespace midend
