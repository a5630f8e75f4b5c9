#pragma once

#include "midend/ir/function.h"
#include "midend/ir/target_facts.h"

namespace midend {
struct Context;

/// Replaces division and remainder by a constant with shifts, or with a multiplication by its reciprocal.
///
///     %1 = udiv i32 %0, 10                =>     %1 = trunc ((zext %0) * 3435973837 >> 35)
///
/// A dividend with a known small range gets a shorter sequence. Runs late, since other passes understand a division
/// better than its expansion.
bool expandDivisions(ir::Function& function, Context& context);

/// Whether that pass can expand this division on vectors of `type`, which no target divides by itself.
bool canExpandVectorDivision(const ir::Value* division, ir::Type type, const ir::TargetFacts& target);

/// Expands only those, and normalises. Selection needs this if the pass above has been left out.
void expandVectorDivisions(ir::Function& function, const ir::TargetFacts& target);

}  // namespace midend
