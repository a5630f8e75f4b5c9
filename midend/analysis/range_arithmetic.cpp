#include "midend/analysis/range_arithmetic.h"

#include <algorithm>
#include <bit>

#include "midend/analysis/linear.h"
#include "midend/ir/evaluate.h"

namespace midend {
namespace {

using namespace ir;

__extension__ using Wide = __int128;

std::optional<Range> span(Type type, std::initializer_list<Wide> corners) {
  auto [low, high] = std::minmax(corners);
  if (low < signedMin(type) || high > signedMax(type)) return std::nullopt;
  return Range{static_cast<int64_t>(low), static_cast<int64_t>(high)};
}

std::optional<Range> quotientRange(Type type, Range left, Range right) {
  if (right.min > 0 || right.max < 0) {
    return span(type, {Wide{left.min} / right.min, Wide{left.min} / right.max, Wide{left.max} / right.min,
                       Wide{left.max} / right.max});
  }
  if (right.min == 0) return unite(left, {0, 0});
  return span(type, {left.min, left.max, -Wide{left.min}, -Wide{left.max}});
}

Range remainderRange(Range left, Range right) {
  auto largest = static_cast<int64_t>(std::max({magnitude(right.min), magnitude(right.max), uint64_t{1}}) - 1);
  return intersect(unite(left, {0, 0}), {-largest, largest});
}

std::optional<Range> shiftRange(Op op, Type type, Range left, Range count) {
  if (!isWithin(count, {0, type.bits() - 1})) return std::nullopt;
  if (op == Op::Shl) {
    return span(type, {left.min * (Wide{1} << count.min), left.min * (Wide{1} << count.max),
                       left.max * (Wide{1} << count.min), left.max * (Wide{1} << count.max)});
  }
  if (op == Op::LShr && left.min < 0) return span(type, {0, asUnsigned(type, -1) >> count.min});
  return span(type, {left.min >> count.min, left.min >> count.max, left.max >> count.min, left.max >> count.max});
}

/// The smallest number of the form 2^n - 1 that is at least `value`.
int64_t filledBits(int64_t value) {
  return static_cast<int64_t>((uint64_t{1} << std::bit_width(static_cast<uint64_t>(value))) - 1);
}

std::optional<Range> knownRange(Op op, Type type, Range left, Range right) {
  bool bothNatural = left.min >= 0 && right.min >= 0;
  switch (op) {
    case Op::Add:
    case Op::Sub:
    case Op::Mul: return exactRange(op, type, left, right);
    case Op::SDiv: return quotientRange(type, left, right);
    case Op::SRem: return remainderRange(left, right);
    case Op::UDiv:
      if (bothNatural) return quotientRange(type, left, right);
      return right.min > 1 ? span(type, {0, asUnsigned(type, -1) / right.min}) : std::nullopt;
    case Op::URem:
      if (right.min < 0) break;
      return remainderRange(left.min >= 0 ? left : Range{0, INT64_MAX}, right);
    case Op::And:
    case Op::UMin:
      if (left.min < 0 && right.min < 0) break;
      return Range{0, std::min(left.min >= 0 ? left.max : INT64_MAX, right.min >= 0 ? right.max : INT64_MAX)};
    case Op::Or:
    case Op::Xor:
      if (!bothNatural) break;
      return Range{0, filledBits(std::max(left.max, right.max))};
    case Op::SMin: return Range{std::min(left.min, right.min), std::min(left.max, right.max)};
    case Op::SMax: return Range{std::max(left.min, right.min), std::max(left.max, right.max)};
    case Op::UMax: return unite(left, right);
    default:
      if (isShift(op)) return shiftRange(op, type, left, right);
  }
  return std::nullopt;
}

}  // namespace

Range fullRange(Type type) {
  return {signedMin(type), signedMax(type)};
}

Range unite(Range a, Range b) {
  if (a.isEmpty()) return b;
  if (b.isEmpty()) return a;
  return {std::min(a.min, b.min), std::max(a.max, b.max)};
}

Range intersect(Range a, Range b) {
  Range common{std::max(a.min, b.min), std::min(a.max, b.max)};
  return common.isEmpty() ? emptyRange : common;
}

std::optional<Range> exactRange(Op op, Type type, Range left, Range right) {
  Wide low = left.min;
  Wide high = left.max;
  if (op == Op::Add) return span(type, {low + right.min, high + right.max});
  if (op == Op::Sub) return span(type, {low - right.max, high - right.min});
  return span(type, {low * right.min, low * right.max, high * right.min, high * right.max});
}

Range binaryRange(Op op, Type type, Range left, Range right) {
  return knownRange(op, type, left, right).value_or(fullRange(type));
}

Range constrain(Range range, Predicate predicate, Range other, Type type) {
  if (range.isEmpty() || other.isEmpty()) return emptyRange;
  switch (predicate) {
    case Predicate::Eq: return intersect(range, other);
    case Predicate::Ne:
      if (other.min != other.max) return range;
      if (range.min == other.min) return constrain(range, Predicate::Gt, other, type);
      return range.max == other.min ? constrain(range, Predicate::Lt, other, type) : range;
    case Predicate::Lt: return other.max == signedMin(type) ? emptyRange : intersect(range, {INT64_MIN, other.max - 1});
    case Predicate::Le: return intersect(range, {INT64_MIN, other.max});
    case Predicate::Gt: return other.min == signedMax(type) ? emptyRange : intersect(range, {other.min + 1, INT64_MAX});
    case Predicate::Ge: return intersect(range, {other.min, INT64_MAX});
    case Predicate::ULt: return other.min < 0 ? range : intersect(range, {0, other.max - 1});
    case Predicate::ULe: return other.min < 0 ? range : intersect(range, {0, other.max});
    default:
      if (range.min < 0 || other.min < 0) return range;
      return constrain(range, predicate == Predicate::UGt ? Predicate::Gt : Predicate::Ge, other, type);
  }
}

}  // namespace midend
