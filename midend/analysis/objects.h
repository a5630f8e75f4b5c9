#pragma once

#include "midend/ir/function.h"

namespace midend {

/// The value that a pointer is derived from by address arithmetic, phis and selects: a slot, a symbol, a parameter,
/// or whatever else produced a pointer (a load, a call). Null if there are several, or the search is too long.
ir::Value* underlyingObject(ir::Value* pointer);

/// A pointer as base + constant, looking through every Address that has no index.
struct BaseAndOffset {
  ir::Value* base;
  int64_t offset;
};
BaseAndOffset stripOffsets(ir::Value* pointer);

/// All that a function does with a pointer and the Addresses derived from it.
struct PointerUses {
  bool isPassedOn = false;  ///< It has a use that is not a plain access, so `reads` and `writes` may not be all.
  std::vector<ir::Value*> reads;
  std::vector<ir::Value*> writes;
  std::vector<ir::Value*> markers;  ///< The starts and ends of its lifetime.
};
PointerUses usesOfPointer(const ir::Value* pointer);

/// The size of a slot or of a variable whose definition is final; 0 for anything else.
int64_t objectSize(const ir::Value* object);

/// Whether the bytes are at a constant offset inside a slot or a variable, so that reading them cannot fault.
bool isAlwaysValid(ir::Value* pointer, int64_t bytes);

/// Whether this gives memory that nothing else points into: a StackAllocate, or a call like malloc.
bool isAllocation(const ir::Value* object);

bool hasLifetimeMarkers(const ir::Value* slot);
/// Whether a slot with markers is certainly within its lifetime at the instruction. Elsewhere another slot may have its
/// bytes.
bool isAliveAt(const ir::Value* slot, const ir::Value* instruction);

/// The variable whose address this is. Null for any other value, and for a variable that has a second name.
inline ir::Variable* variableOf(const ir::Value* value) {
  if (!value || !value->is(ir::Op::Symbol) || value->symbol->isAliased || value->symbol->aliasOf) return nullptr;
  return ir::asVariable(value->symbol);
}

}  // namespace midend
