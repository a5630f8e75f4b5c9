#include "midend/analysis/purity.h"

#include <algorithm>

#include "midend/analysis/objects.h"

namespace midend {

using namespace ir;

const Effects& effectsOf(const Value* call) {
  static const Effects unknown;
  const Function* callee = call->calledFunction();
  return callee ? callee->effects : unknown;
}

bool isPure(const Value* instruction) {
  Op op = instruction->op;
  return (op >= Op::Add && op <= Op::Select) || op == Op::Address || (op >= Op::Splat && op <= Op::Reduce);
}

bool readsMemory(const Value* instruction) {
  switch (instruction->op) {
    case Op::Load:
    case Op::LoadInterleaved:
    case Op::Copy: return true;
    case Op::Call:
      return !effectsOf(instruction).reads.isEmpty() ||
             std::ranges::count(instruction->signature->parameters, Passing::StackCopy, &Parameter::passing) > 0;
    default: return false;
  }
}

bool writesMemory(const Value* instruction) {
  switch (instruction->op) {
    case Op::Store:
    case Op::StoreInterleaved:
    case Op::Fill:
    case Op::Copy:
    case Op::VaStart: return true;
    case Op::Call: return !effectsOf(instruction).writes.isEmpty();
    default: return false;
  }
}

bool isBarrier(const Value* instruction) {
  if (!instruction->is(Op::Call)) return instruction->isVolatile;
  const Effects& effects = effectsOf(instruction);
  return effects.isObservable || effects.mayNotReturn || effects.neverReturns;
}

bool hasSideEffects(const Value* instruction) {
  return isTerminator(instruction->op) || writesMemory(instruction) || isBarrier(instruction);
}

bool isSafeToSpeculate(const Value* instruction) {
  if (isDivision(instruction->op)) {
    const Value* divisor = instruction->operand(1);
    return divisor->isConstant() && divisor->number != 0 && divisor->number != -1;
  }
  if (instruction->is(Op::Load) && !instruction->isVolatile) {
    return isAlwaysValid(instruction->operand(0), instruction->type.bytes());
  }
  return isPure(instruction);
}

bool isSameOperation(const Value* a, const Value* b) {
  if (a->op != b->op || a->type != b->type || a->number != b->number || a->predicate != b->predicate ||
      a->reduction != b->reduction || a->isVolatile != b->isVolatile || a->operandCount() != b->operandCount()) {
    return false;
  }
  for (unsigned i = 0; a->is(Op::Address) && i < a->indexCount(); ++i) {
    if (a->dimension(i) != b->dimension(i)) return false;
  }
  return !a->is(Op::Call) || *a->signature == *b->signature;
}

bool isIdentical(const Value* a, const Value* b) {
  return isSameOperation(a, b) && std::ranges::equal(a->operandUses(), b->operandUses(), {}, &Use::value, &Use::value);
}

}  // namespace midend
