#pragma once

#include "midend/ir/value.h"
#include "tests/proofs/terms.h"

namespace proofs {

/// What an instruction gives, and for which inputs the IR promises that.
struct Outcome {
  Term term;
  z3::expr isDefined;    ///< It does not trap.
  z3::expr isSpecified;  ///< Its bits are known. If not, the term is an arbitrary one.
};

/// The meaning of an operation that works on registers alone. It is written from op.h, and shares no code with the
/// compiler's own evaluator.
Outcome apply(z3::context& context, const ir::Value& instruction, const std::vector<Term>& operands);

z3::expr isNan(const z3::expr& bits);

}  // namespace proofs
