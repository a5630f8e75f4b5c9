#pragma once

#include <optional>

#include "midend/ir/op.h"
#include "midend/ir/symbol.h"

/// Arithmetic on ranges of signed integers. An empty range stands for code that has not been reached.
namespace midend {

constexpr ir::Range emptyRange{1, 0};

ir::Range fullRange(ir::Type type);
ir::Range unite(ir::Range a, ir::Range b);
ir::Range intersect(ir::Range a, ir::Range b);
inline bool isWithin(ir::Range inner, ir::Range outer) {
  return inner.min >= outer.min && inner.max <= outer.max;
}

/// The range of an Add, Sub or Mul, or nothing if it may overflow.
std::optional<ir::Range> exactRange(ir::Op op, ir::Type type, ir::Range left, ir::Range right);
/// The operands' ranges must not be empty.
ir::Range binaryRange(ir::Op op, ir::Type type, ir::Range left, ir::Range right);

/// The values in `range` for which `value PREDICATE other` can hold.
ir::Range constrain(ir::Range range, ir::Predicate predicate, ir::Range other, ir::Type type);

}  // namespace midend
