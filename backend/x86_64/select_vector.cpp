// Selects vector operations for SSE2 and AVX2.
#include "backend/x86_64/selector.h"
#include "backend/x86_64/target.h"
#include "support/errors.h"

namespace backend::x86_64 {

void X86Target::describeVectors() {
  facts.vectorBytes = hasAvx2 ? 32 : 16;
}

void X86Target::lowerPerm(Builder& /*builder*/, const Instruction& /*perm*/) const {
  support::internalError("cannot lower this permutation");
}

Reg X86Selector::selectVector(const Value& /*value*/) {
  support::internalError("cannot select this vector operation");
}

}  // namespace backend::x86_64
