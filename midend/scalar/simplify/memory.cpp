// Rules for addresses and loads.
#include "midend/analysis/constant_memory.h"
#include "midend/analysis/linear.h"
#include "midend/analysis/objects.h"
#include "midend/scalar/simplify/rules.h"

namespace midend {

using namespace ir;

Value* simplifyAddress(Value* instruction, Builder& builder) {
  Value* base = instruction->operand(0);
  int64_t offset = instruction->offset();
  bool narrows = false;
  for (unsigned i = 0; i < instruction->indexCount(); ++i) {
    Value* index = instruction->index(i);
    narrows |= index->is(Op::SExt) && index->operand(0)->type == i32;
  }
  if (narrows) {
    std::vector<Value*> operands;
    for (Value* operand : instruction->operands()) {
      operands.push_back(operand->is(Op::SExt) && operand->operand(0)->type == i32 ? operand->operand(0) : operand);
    }
    return builder.insert(builder.function().createCopy(*instruction, operands));
  }
  // A constant subscript beside a variable one stays: it is part of the array's shape.
  for (unsigned i = 0; i < instruction->indexCount(); ++i) {
    if (!instruction->index(i)->isConstant()) return nullptr;
    offset = wrappingAdd(offset, wrappingMultiply(instruction->index(i)->bits(), instruction->dimension(i).stride));
  }
  if (offset == 0) return base;
  if (base->is(Op::Address) && base->indexCount() == 0) {
    return builder.offset(base->operand(0), wrappingAdd(base->offset(), offset));
  }
  return instruction->indexCount() > 0 ? builder.offset(base, offset) : nullptr;
}

Value* simplifyLoad(Value* instruction, Builder& builder) {
  auto [base, offset] = stripOffsets(instruction->operand(0));
  const Variable* variable = variableOf(base);
  if (!variable || !variable->isConstant || !instruction->access.isPlain()) return nullptr;
  if (std::optional<int64_t> bits = readInitialBits(*variable, offset, instruction->type)) {
    return builder.constant(instruction->type, *bits);
  }
  const DataChunk* chunk = instruction->type == ptr ? readInitialAddress(*variable, offset) : nullptr;
  return chunk ? builder.offset(builder.function().addressOf(chunk->target), chunk->addend) : nullptr;
}

}  // namespace midend
