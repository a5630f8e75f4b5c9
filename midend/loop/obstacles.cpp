#include "midend/loop/obstacles.h"

#include "midend/analysis/induction.h"

namespace midend {

Obstacle whyNotPlainCounted(Loop& loop) {
  std::optional<CountedLoop> counted = asCounted(loop);
  if (!counted) return "it does not count towards a bound that it leaves unchanged";
  return counted->isPlain() ? nullptr : "it has more than one way out, or its test does other work";
}

Obstacle whyCarried(const ir::Value* phi) {
  return phi->type.isFloat() ? "a floating-point value is carried between iterations, and its order must be kept"
                             : "each iteration needs a value from the one before";
}

}  // namespace midend
