#pragma once

#include "midend/analysis/conditions.h"
#include "midend/ir/builder.h"

/// Two comparisons that must both hold, as one.
///
///     x > 2 && x < 10                     =>     x - 3 <= 6, unsigned
///     (x & 4) == 0 && (x & 8) == 0        =>     (x & 12) == 0
///     x != 5 && x != 6                    =>     x - 5 > 1, unsigned
namespace midend {

bool canJoin(Condition first, Condition second);
/// For two that can be joined.
Condition emitJoined(ir::Builder& builder, Condition first, Condition second);

}  // namespace midend
