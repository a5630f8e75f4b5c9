#pragma once

#include "frontend/irgen/emitter.h"

/// Reads and writes bit-fields. `address` is that of the field's storage, and `type` is its declared type.
///
///     s.b = v, for 5 bits from bit 3   =>   store p, (load p & ~0xF8) | (v << 3 & 0xF8)
namespace frontend {

ir::Value* readBitField(Emitter& emit, ir::Value* address, const Type* type, BitField field);
void writeBitField(Emitter& emit, ir::Value* address, const Type* type, BitField field, ir::Value* value);

/// The value that the field has once `value` is written to it.
ir::Value* narrowToBitField(Emitter& emit, const Type* type, BitField field, ir::Value* value);

}  // namespace frontend
