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
};
PointerUses usesOfPointer(const ir::Value* pointer);

/// The size of a slot or of a defined variable; 0 for anything else.
int64_t objectSize(const ir::Value* object);

/// Whether the bytes are at a constant offset inside a slot or a variable, so that reading them cannot fault.
bool isAlwaysValid(ir::Value* pointer, int64_t bytes);

/// The variable whose address this is, or null.
inline ir::Variable* variableOf(const ir::Value* value) {
  return value && value->is(ir::Op::Symbol) ? ir::asVariable(value->symbol) : nullptr;
}

}  // namespace midend
