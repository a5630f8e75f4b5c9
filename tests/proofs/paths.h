#pragma once

#include "tests/proofs/machine.h"

namespace proofs {

/// Runs a function along all its paths at once, and gives its results. Afterwards `progress` is that of its returns.
///
/// Paths are merged where they meet. A loop goes round at most `bound` times on tests that depend on the inputs, and
/// calls of known bodies nest as deep; the inputs that need more are taken out of `machine.isModelled`.
std::vector<Term> runFunction(const ir::Function& function, const std::vector<Term>& arguments, Machine& machine,
                              Progress& progress, unsigned bound);

}  // namespace proofs
