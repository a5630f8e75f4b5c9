#pragma once

#include "midend/ir/function.h"
#include "midend/ir/target_facts.h"

namespace midend {
struct Context;

/// Replaces division and remainder by a constant with shifts, or with a multiplication by its reciprocal.
///
///     %1 = udiv i32 %0, 10                =>     %1 = trunc ((zext %0) * 3435973837 >> 35)
///
/// A dividend with a known small range gets a shorter sequence, and `n % C == 0` needs just one product. Runs late,
/// since other passes understand a division better than its expansion.
/// Needs: `simplify`'s canonical form.
bool expandDivisions(ir::Function& function, Context& context);

/// Whether that pass can expand this division on vectors of `type`, which no target divides by itself.
bool canExpandVectorDivision(const ir::Value* division, ir::Type type, const ir::TargetFacts& target);

/// Builds the expansion of such a division before it.
ir::Value* expandVectorDivision(ir::Value* division);

}  // namespace midend
