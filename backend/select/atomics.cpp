// Selects atomic accesses and fences. A relaxed load or store is a volatile one. All the others have opcodes of their
// own, which the machine passes take for barriers.
#include "backend/select/selector.h"

namespace backend {
namespace {

using ir::Ordering;

Opcode opcodeFor(ir::AtomicOperation operation) {
  switch (operation) {
    case ir::AtomicOperation::Exchange: return op::AtomicExchange;
    case ir::AtomicOperation::Add: return op::AtomicAdd;
    case ir::AtomicOperation::Sub: return op::AtomicSub;
    case ir::AtomicOperation::And: return op::AtomicAnd;
    case ir::AtomicOperation::Or: return op::AtomicOr;
    case ir::AtomicOperation::Xor: return op::AtomicXor;
    default: return op::AtomicNand;
  }
}

}  // namespace

void Selector::bindAtomicResult(const Value& value, Reg wide) {
  bind(value, value.type.bytes() == 8 ? wide : lowHalf(wide));
}

void Selector::selectAtomicLoad(const Value& load) {
  if (load.access.ordering == Ordering::Relaxed) {
    selectLoad(load);
  } else {
    bindAtomicResult(load, builder.compute(op::LoadAcquire, load.type.bytes(), {reg(load.operand(0))}));
  }
}

void Selector::selectAtomicStore(const Value& store) {
  if (store.access.ordering == Ordering::Relaxed) {
    selectPlainStore(store);
    return;
  }
  const Value* value = store.operand(1);
  Opcode opcode = store.access.ordering == Ordering::Sequential ? op::StoreSequential : op::StoreRelease;
  builder.emit(opcode, value->type.bytes(), {reg(store.operand(0)), widened(value, false)});
}

void Selector::selectAtomicUpdate(const Value& update) {
  Reg address = reg(update.operand(0));
  Reg value = widened(update.operand(1), false);
  Reg old = function.newRegister(classOf(ir::i64));
  Shape shape = update.type.bytes();
  Instruction* instruction =
      update.is(ir::Op::CompareExchange)
          ? builder.emit(op::CompareExchange, shape, {old, address, value, widened(update.operand(2), false)})
          : builder.emit(opcodeFor(update.atomicOperation()), shape, {old, address, value});
  for (Reg scratch : target.atomicScratch) {
    instruction->addFixedDef(scratch, 8);
    instruction->operands.back().isEarly = true;
  }
  bindAtomicResult(update, old);
}

void Selector::selectFence(const Value& fence) {
  switch (fence.access.ordering) {
    case Ordering::NotAtomic:
    case Ordering::Relaxed: builder.emit(op::Barrier, {}, {}); break;
    case Ordering::Sequential: builder.emit(op::FenceSequential, {}, {}); break;
    default: builder.emit(op::FenceAcquireRelease, {}, {});
  }
}

}  // namespace backend
