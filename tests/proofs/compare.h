#pragma once

#include <string>

#include "midend/ir/function.h"

namespace proofs {

struct Effort {
  unsigned bound = 2;  ///< On the rounds of a loop, and the depth of calls.
  /// In the solver's own units of work, so that a verdict does not depend on the machine.
  unsigned steps = 2'000'000;
};

/// Whether `after` does what `before` does, for every input on which `before` is defined: the same results, the same
/// memory at the end, and the same calls and volatile accesses in the same order.
///
/// Gives "proved", "differs: " and an input, or "unproved: " and a reason.
std::string compare(const ir::Function& before, const ir::Function& after, Effort effort);

}  // namespace proofs
