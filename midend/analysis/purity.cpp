#include "midend/analysis/purity.h"

#include <algorithm>

#include "midend/analysis/objects.h"
#include "midend/ir/assembly.h"

namespace midend {

using namespace ir;

namespace {

bool touchesMemory(const InlineAssembly& assembly) {
  return assembly.clobbersMemory ||
         std::ranges::count(assembly.operands, AssemblyOperand::Kind::Memory, &AssemblyOperand::kind) > 0;
}

}  // namespace

const Effects& effectsOf(const Value* call) {
  static const Effects unknown;
  const Function* callee = call->calledFunction();
  return callee ? callee->effects : unknown;
}

bool isPure(const Value* instruction) {
  return !infoOf(instruction->op).effects.isPinned;
}

bool readsMemory(const Value* instruction) {
  if (instruction->is(Op::Assembly)) return touchesMemory(*instruction->assembly);
  if (!instruction->is(Op::Call)) return infoOf(instruction->op).effects.reads || instruction->access.isAtomic();
  return !effectsOf(instruction).reads.isEmpty() ||
         std::ranges::count(instruction->signature->parameters, Passing::StackCopy, &Parameter::passing) > 0;
}

bool writesMemory(const Value* instruction) {
  if (instruction->is(Op::Assembly)) return touchesMemory(*instruction->assembly);
  if (!instruction->is(Op::Call)) return infoOf(instruction->op).effects.writes || instruction->access.isAtomic();
  return !effectsOf(instruction).writes.isEmpty();
}

bool isBarrier(const Value* instruction) {
  if (instruction->is(Op::Assembly)) return instruction->assembly->isVolatile || touchesMemory(*instruction->assembly);
  if (!instruction->is(Op::Call)) return infoOf(instruction->op).effects.isBarrier || !instruction->access.isPlain();
  const Effects& effects = effectsOf(instruction);
  return effects.isObservable || effects.mayNotReturn || effects.neverReturns || effects.returnsTwice ||
         effects.returnsFreshMemory;
}

bool ordersMemory(const Value* instruction) {
  if (instruction->is(Op::Assembly)) return touchesMemory(*instruction->assembly);
  const OpEffects& effects = infoOf(instruction->op).effects;
  return instruction->access.isAtomic() || (effects.isBarrier && effects.writes && !instruction->is(Op::Call));
}

bool hasSideEffects(const Value* instruction) {
  return isTerminator(instruction->op) || writesMemory(instruction) || isBarrier(instruction);
}

bool isRepeatableCall(const Value* instruction) {
  if (!instruction->is(Op::Call) || instruction->signature->results.size() != 1) return false;
  const Effects& effects = effectsOf(instruction);
  return effects.writes.isEmpty() && !effects.isObservable && !effects.returnsTwice && !effects.returnsFreshMemory;
}

bool isSafeToSpeculate(const Value* instruction) {
  if (isDivision(instruction->op)) {
    const Value* divisor = instruction->operand(1);
    return divisor->isConstant() && divisor->bits() != 0 && divisor->bits() != -1;
  }
  if (instruction->is(Op::Load) && instruction->access.isPlain()) {
    return isAlwaysValid(instruction->operand(0), instruction->type.bytes());
  }
  return isPure(instruction) && !infoOf(instruction->op).effects.mayTrap;
}

bool isSameOperation(const Value* a, const Value* b) {
  if (a->op != b->op || a->type != b->type || a->immediate() != b->immediate() || a->predicate != b->predicate ||
      a->reduction != b->reduction || a->access != b->access || a->alignment != b->alignment ||
      a->operandCount() != b->operandCount()) {
    return false;
  }
  for (unsigned i = 0; a->is(Op::Address) && i < a->indexCount(); ++i) {
    if (a->dimension(i) != b->dimension(i)) return false;
  }
  if (a->is(Op::Assembly)) return false;
  return !a->is(Op::Call) || *a->signature == *b->signature;
}

bool isIdentical(const Value* a, const Value* b) {
  return isSameOperation(a, b) && std::ranges::equal(a->operandUses(), b->operandUses(), {}, &Use::value, &Use::value);
}

}  // namespace midend
