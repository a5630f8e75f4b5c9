#pragma once

#include "frontend/irgen/emitter.h"

namespace frontend {

/// Writes the loops for `result = left @ right`, three matrices of one element type of which the first overlaps neither
/// of the others. Each element adds its products in order of k.
///
/// A large product goes through `right` in panels of 16 columns, each copied to lie side by side in the cache. Four
/// rows at a time then keep their sums in registers, in loops that `vectorize-outer` turns into vector code:
///
///     for each panel: for i by 4: for j < 8: for k: sum[r][h] += left[i + r][k] * panel[k][j + 8 * h]
void multiplyMatrices(Emitter& emit, Operand result, Operand left, Operand right);

}  // namespace frontend
