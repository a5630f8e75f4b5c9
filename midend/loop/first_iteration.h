#pragma once

#include <unordered_set>

#include "midend/loop/analyses.h"

namespace midend {

/// The instructions that run whenever the loop is entered, before anything that the outside world could notice.
/// Anything among them that may trap can therefore run in the preheader instead.
class FirstIteration {
 public:
  FirstIteration(Loop& loop, LoopAnalyses& analyses);

  bool runs(const ir::Value* instruction) const { return certain_.contains(instruction); }

 private:
  std::unordered_set<const ir::Value*> certain_;
};

}  // namespace midend
