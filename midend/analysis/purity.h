#pragma once

#include "midend/ir/function.h"

/// What an instruction may do besides giving its result.
namespace midend {

/// The worst is assumed of an indirect call.
const ir::Effects& effectsOf(const ir::Value* call);

/// Whether the result depends only on the operands and nothing else happens, though a division may trap.
/// What the table of operations pins, such as a phi, is not pure: it cannot move.
bool isPure(const ir::Value* instruction);

bool readsMemory(const ir::Value* instruction);
bool writesMemory(const ir::Value* instruction);

/// Whether the instruction may do input or output, or never hand control to the next one.
bool isBarrier(const ir::Value* instruction);

/// Whether it may touch any memory that another thread or unseen code could, and so keeps the accesses around it in
/// order: an atomic access, a fence, or assembly that uses memory. So does an operation whose effects are unknown.
bool ordersMemory(const ir::Value* instruction);

/// Whether the instruction must stay even if its result is unused.
bool hasSideEffects(const ir::Value* instruction);

/// Whether this is a call with one result that, made again on the same memory, would only give that result again.
bool isRepeatableCall(const ir::Value* instruction);

/// Whether it does no harm to run the instruction where the program would not have.
bool isSafeToSpeculate(const ir::Value* instruction);

/// A load or store that is neither volatile nor atomic.
inline bool isPlainAccess(const ir::Value* instruction) {
  return (instruction->is(ir::Op::Load) || instruction->is(ir::Op::Store)) && instruction->access.isPlain();
}

/// A store, fill or copy that is neither volatile nor atomic.
inline bool isPlainWrite(const ir::Value* instruction) {
  return (instruction->is(ir::Op::Store) || instruction->is(ir::Op::Fill) || instruction->is(ir::Op::Copy)) &&
         instruction->access.isPlain();
}

/// The type that a load or store moves.
inline ir::Type accessType(const ir::Value* access) {
  return access->is(ir::Op::Store) ? access->operand(1)->type : access->type;
}

/// Whether two instructions do the same thing to their operands, whatever those are.
bool isSameOperation(const ir::Value* a, const ir::Value* b);
/// The same operation on the same operands.
bool isIdentical(const ir::Value* a, const ir::Value* b);

}  // namespace midend
