#pragma once

#include "midend/ir/function.h"

namespace midend {

/// The bits of an integer that are certainly 0, found by looking a few instructions back. For a vector, they are 0 in
/// every lane. Bits beyond the type's width are not set.
uint64_t knownZeros(const ir::Value* value);

bool isKnownNonNegative(const ir::Value* value);

/// How many of the lowest bits are certainly 0.
unsigned knownTrailingZeros(const ir::Value* value);

}  // namespace midend
