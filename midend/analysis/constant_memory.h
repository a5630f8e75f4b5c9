#pragma once

#include <optional>

#include "midend/ir/function.h"

namespace midend {

/// The bits of a scalar of `type` at `offset` in the variable's first contents, unless part of an address is there.
std::optional<int64_t> readInitialBits(const ir::Variable& variable, int64_t offset, ir::Type type);

/// The chunk that puts an address at exactly that offset, or null.
const ir::DataChunk* readInitialAddress(const ir::Variable& variable, int64_t offset);

/// A scalar of `type` with `byte` in each of its bytes. For a long double the byte must be 0.
int64_t repeatedByte(int64_t byte, ir::Type type);

}  // namespace midend
