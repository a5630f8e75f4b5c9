// Selects vector operations for NEON.
#include "backend/aarch64/selector.h"
#include "backend/aarch64/target.h"
#include "support/errors.h"

namespace backend::aarch64 {

void ArmTarget::describeVectors() {
  facts.vectorBytes = 16;
}

void ArmTarget::lowerPerm(Builder& /*builder*/, const Instruction& /*perm*/) const {
  support::internalError("cannot lower this permutation");
}

Reg ArmSelector::selectVector(const Value& /*value*/) {
  support::internalError("cannot select this vector operation");
}

}  // namespace backend::aarch64
