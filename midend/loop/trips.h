#pragma once

#include "midend/analysis/induction.h"
#include "midend/ir/builder.h"

/// Code that works out, before a loop, how long it will run and what its variables will hold.
namespace midend {

/// How many times the loop's test certainly passes, as an unsigned number of the counter's type.
/// It is the exact count if hasExactTrips; otherwise the counter may wrap and the loop go on.
ir::Value* emitTrips(ir::Builder& builder, const CountedLoop& counted);
bool hasExactTrips(const CountedLoop& counted, const Ranges* ranges);

/// What an induction holds after that many iterations.
ir::Value* emitValueAfter(ir::Builder& builder, const Induction& induction, ir::Value* trips);

/// What an expression of header phis gives in the loop's first iteration. Evolution must know its step.
ir::Value* emitFirstValue(ir::Builder& builder, ir::Value* value, const Loop& loop);

}  // namespace midend
