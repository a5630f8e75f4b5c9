#pragma once

#include "midend/ir/function.h"

/// What an instruction may do besides giving its result.
namespace midend {

/// The worst is assumed of an indirect call.
const ir::Effects& effectsOf(const ir::Value* call);

/// Whether the result depends only on the operands and nothing else happens, though a division may trap.
/// Phis and Results are not pure: they cannot move.
bool isPure(const ir::Value* instruction);

bool readsMemory(const ir::Value* instruction);
bool writesMemory(const ir::Value* instruction);

/// Whether the instruction may do input or output, or never hand control to the next one.
bool isBarrier(const ir::Value* instruction);

/// Whether the instruction must stay even if its result is unused.
bool hasSideEffects(const ir::Value* instruction);

/// Whether it does no harm to run the instruction where the program would not have.
bool isSafeToSpeculate(const ir::Value* instruction);

/// A load or store that is not volatile.
inline bool isPlainAccess(const ir::Value* instruction) {
  return (instruction->is(ir::Op::Load) || instruction->is(ir::Op::Store)) && instruction->access.isPlain();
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
