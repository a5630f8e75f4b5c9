#pragma once

#include "midend/analysis/loops.h"
#include "midend/ir/builder.h"

/// Code that works out, before a loop, which addresses its accesses will touch.
namespace midend {

/// An access's first address as a number, and how it moves.
struct Walk {
  ir::Value* start;
  int64_t step;
  int64_t bytes;
};

/// The lowest address touched, and the one past the highest.
struct Span {
  ir::Value* low;
  ir::Value* high;
};

/// Find `step` before editing the loop: Evolution knows less about one that has lost its preheader.
Walk emitWalk(ir::Builder& builder, const ir::Value* access, const Loop& loop, int64_t step);
/// `trips` is an i64 that passes emitFitsSpans.
Span emitSpan(ir::Builder& builder, const Walk& walk, ir::Value* trips);
/// Whether so many iterations are too few for a span to overflow.
ir::Value* emitFitsSpans(ir::Builder& builder, ir::Value* trips);
ir::Value* emitAreApart(ir::Builder& builder, Span first, Span second);

}  // namespace midend
