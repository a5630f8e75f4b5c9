#pragma once

#include "midend/loop/analyses.h"

namespace midend {

/// Two plain counted loops, one directly inside the other, with straight-line code before and after the inner one.
struct Nest {
  CountedLoop outer;
  CountedLoop inner;
  std::vector<ir::Value*> before;    ///< The outer body's instructions ahead of the inner loop.
  std::vector<ir::Value*> after;     ///< Those behind it.
  std::vector<ir::Value*> accesses;  ///< Every load and store, in order.

  /// Whether the inner loop counts the same way in every iteration of the outer.
  bool isRectangular() const;
  /// Whether the outer body only prepares values for the inner loop: it stores nothing, and loads nothing that the
  /// nest stores.
  bool isPerfect(AliasAnalysis& alias) const;
};

std::optional<Nest> asNest(Loop& outer);

/// Whether the counter is the loop's only header phi, and nothing after the loop uses it.
bool carriesOnlyCounter(const CountedLoop& counted);

/// About how many bytes an access moves when the counter alone takes a step. Unknown amounts count as far.
uint64_t strideAlong(const ir::Value* access, const CountedLoop& counted);

constexpr uint64_t cacheLineBytes = 64;

/// How much the nest would gain, in bytes of cache lines touched for each iteration, if the outer loop were innermost.
int64_t interchangeGain(const Nest& nest);

}  // namespace midend
