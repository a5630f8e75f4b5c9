#pragma once

#include "midend/analysis/loops.h"

/// What the passes that run iterations side by side, in lanes or in threads, say in their remarks.
namespace midend {

/// Why a loop cannot be transformed, in a user's words; null if nothing is in the way.
using Obstacle = const char*;

/// Null if asCounted gives a plain loop.
Obstacle whyNotPlainCounted(Loop& loop);

/// For a header phi that is neither an induction nor a reduction.
Obstacle whyCarried(const ir::Value* phi);

}  // namespace midend
