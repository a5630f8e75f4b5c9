#include "frontend/constants/tensor_constants.h"

#include "frontend/ast/limits.h"
#include "frontend/constants/constants.h"

namespace frontend {
namespace {

using Elements = std::vector<Bits>;

class Evaluator {
 public:
  /// After a failure, what this gives is not to be used.
  Elements evaluate(const Expr& expr, const Type* shape) {
    uint64_t count = shape->size() / shape->innermost()->size();
    if (!spend(count)) return {};
    if (expr.isConstant) return Elements(count, expr.bits);  // NOLINT(modernize-return-braced-init-list)
    const Type* element = expr.type->innermost();
    switch (expr.type->isTensor() ? expr.kind : ExprKind::Call) {
      case ExprKind::Name:
      case ExprKind::Index: return read(expr, count);
      case ExprKind::Convert:
        return map(expr, [&](Bits bits) { return convertConstant(bits, expr.left->type->innermost(), element); });
      case ExprKind::Unary: return map(expr, [&](Bits bits) { return evaluateUnary(expr.op, element, bits); });
      case ExprKind::Binary: return expr.op == Operator::MatrixProduct ? product(expr) : combine(expr);
      default: hasFailed = true; return {};
    }
  }

  bool hasFailed = false;

 private:
  bool spend(uint64_t steps) {
    hasFailed |= (steps_ += steps) > limits::repeatedValues;
    return !hasFailed;
  }

  Bits defined(std::optional<Bits> result) {
    hasFailed |= !result;
    return result.value_or(0);
  }

  Elements read(const Expr& view, uint64_t count) {
    std::optional<ConstantAddress> address = constantAddressOf(view);
    const Symbol* tensor = address ? address->symbol : nullptr;
    auto start = static_cast<uint64_t>(address ? address->offset : 0);
    hasFailed |= !tensor || !tensor->type->isConst() || tensor->isBeingInitialized || start > tensor->type->size() ||
                 start + view.type->size() > tensor->type->size();
    if (hasFailed) return {};
    Elements elements(count);
    auto value = std::ranges::lower_bound(tensor->initial, start, {}, &InitialValue::offset);
    for (; value != tensor->initial.end() && value->offset < start + view.type->size(); ++value) {
      elements[(value->offset - start) / value->type->size()] = value->bits;
    }
    return elements;
  }

  template <typename Compute>
  Elements map(const Expr& expr, Compute compute) {
    Elements elements = evaluate(*expr.left, expr.type);
    for (Bits& bits : elements) bits = defined(compute(bits));
    return elements;
  }

  Elements combine(const Expr& expr) {
    Elements right = evaluate(*expr.right, expr.type);
    size_t index = 0;
    return map(expr, [&](Bits left) { return evaluateBinary(expr.op, expr.type->innermost(), left, right[index++]); });
  }

  Elements product(const Expr& expr) {
    Elements a = evaluate(*expr.left, expr.left->type);
    Elements b = evaluate(*expr.right, expr.right->type);
    uint64_t depth = expr.right->type->length;
    uint64_t columns = expr.type->element->length;
    if (!spend(expr.type->length * columns * depth)) return {};
    const Type* element = expr.type->innermost();
    Elements sums(expr.type->length * columns);
    for (uint64_t at = 0; at < sums.size(); ++at) {
      for (uint64_t k = 0; k < depth; ++k) {
        Bits term = defined(
            evaluateBinary(Operator::Multiply, element, a[at / columns * depth + k], b[k * columns + at % columns]));
        sums[at] = defined(evaluateBinary(Operator::Add, element, sums[at], term));
      }
    }
    return sums;
  }

  uint64_t steps_ = 0;
};

}  // namespace

std::optional<Elements> tensorConstant(const Expr& expr, const Type* type) {
  if (expr.isConstant && expr.bits == 0) return Elements();
  Evaluator evaluator;
  Elements elements = evaluator.evaluate(expr, type);
  return evaluator.hasFailed ? std::nullopt : std::optional(std::move(elements));
}

}  // namespace frontend
