#pragma once

#include "frontend/sema/checker.h"

namespace frontend {

/// Flattens an initialiser, whatever its braces and designators, into the variable's values at byte offsets. An array
/// without a length gets one.
///
///     int a[3][2] = {1, 2, {3}, [2][1] = n};   =>   +0: 1   +4: 2   +8: 3   +20: n
void initialize(CheckContext& context, Symbol& variable, Initializer& initializer);

}  // namespace frontend
