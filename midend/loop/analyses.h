#pragma once

#include "midend/analysis/dependence.h"
#include "midend/analysis/memory_walker.h"

namespace midend {

/// What loop passes ask about a function. The costly parts are made when they are first needed, so a pass must ask
/// for them before it edits the function.
class LoopAnalyses {
 public:
  explicit LoopAnalyses(const ir::Function& function)
      : loops(function), alias(function), memory(function, loops.dominators(), alias), function_(function) {}

  Loops loops;
  AliasAnalysis alias;
  MemoryWalker memory;

  const Ranges& ranges() {
    if (!ranges_) ranges_.emplace(function_, loops.dominators());
    return *ranges_;
  }
  Dependences dependences() { return {alias, ranges()}; }

 private:
  const ir::Function& function_;
  std::optional<Ranges> ranges_;
};

/// The loop as a CountedLoop, if it is one and is plain.
inline std::optional<CountedLoop> asPlainCounted(Loop& loop) {
  std::optional<CountedLoop> counted = asCounted(loop);
  return counted && counted->isPlain() ? counted : std::nullopt;
}

inline bool isShortLoop(const Loop& loop) {
  return loop.header->terminator()->isShortLoop;
}

}  // namespace midend
