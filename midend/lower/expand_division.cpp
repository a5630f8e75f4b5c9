#include "midend/lower/expand_division.h"

#include <bit>

#include "midend/analysis/ranges.h"
#include "midend/context.h"
#include "midend/ir/evaluate.h"
#include "midend/lower/magic.h"
#include "midend/utils/emit.h"

namespace midend {
namespace {

using namespace ir;

/// The size of the divisor, or 0 if the division is not one to expand.
uint64_t divisorOf(const Value* division) {
  if (!isDivision(division->op) || !division->operand(1)->isConstant() || division->type.bits() < i32.bits()) return 0;
  int64_t divisor = division->operand(1)->bits();
  return isSignedDivision(division->op) ? magnitude(divisor) : asUnsigned(division->type, divisor);
}

class DivisionExpander {
 public:
  DivisionExpander(Value* division, Range dividendRange)
      : builder_(division),
        dividend_(division->operand(0)),
        type_(division->type),
        width_(type_.bits()),
        divisor_(divisorOf(division)),
        mayBeNegative_(isSignedDivision(division->op) && dividendRange.min < 0) {
    // A negative number needs as many bits as its complement.
    auto largest = static_cast<uint64_t>(std::max(~dividendRange.min, dividendRange.max));
    bits_ = static_cast<unsigned>(std::bit_width(largest));
    if (!isSignedDivision(division->op) && dividendRange.min < 0) bits_ = width_;
    bits_ = std::max(bits_, 1U);
  }

  /// The quotient by the divisor's size.
  Value* quotient() {
    if (divisor_ == 1) return dividend_;
    if (std::has_single_bit(divisor_)) {
      return shifted(mayBeNegative_ ? Op::AShr : Op::LShr, biased(), std::countr_zero(divisor_));
    }
    Value* floor = type_ == i32 ? byWideProduct() : nullptr;
    if (!floor) floor = mayBeNegative_ ? bySignedHighProduct() : byUnsignedHighProduct();
    return mayBeNegative_ ? builder_.binary(Op::Sub, floor, shifted(Op::AShr, dividend_, width_ - 1)) : floor;
  }

  Value* remainder() {
    auto divisor = static_cast<int64_t>(divisor_);
    if (!std::has_single_bit(divisor_)) {
      return builder_.binary(Op::Sub, dividend_, builder_.binaryWith(Op::Mul, quotient(), divisor));
    }
    if (!mayBeNegative_ || divisor_ == 1) return builder_.binaryWith(Op::And, dividend_, wrappingAdd(divisor, -1));
    return builder_.binary(Op::Sub, dividend_, builder_.binaryWith(Op::And, biased(), wrappingNegate(divisor)));
  }

 private:
  Value* shifted(Op op, Value* value, int64_t count) { return emitBinaryWith(builder_, op, value, count); }

  /// Adds divisor - 1 to a negative dividend, so that a shift rounds towards zero.
  Value* biased() {
    if (!mayBeNegative_) return dividend_;
    int bits = std::countr_zero(divisor_);
    Value* sign = bits == 1 ? dividend_ : shifted(Op::AShr, dividend_, width_ - 1);
    return builder_.binary(Op::Add, dividend_, shifted(Op::LShr, sign, width_ - bits));
  }

  /// One 64-bit product, if that cannot overflow.
  Value* byWideProduct() {
    Magic magic = findMagic(divisor_, bits_, 0);
    if (bits_ + std::bit_width(magic.multiplier) > (mayBeNegative_ ? 63U : 64U) || magic.shift > 63) return nullptr;
    Value* wide = builder_.resize(dividend_, i64, mayBeNegative_);
    Value* product = builder_.binaryWith(Op::Mul, wide, static_cast<int64_t>(magic.multiplier));
    return builder_.resize(shifted(mayBeNegative_ ? Op::AShr : Op::LShr, product, magic.shift), i32, false);
  }

  Value* bySignedHighProduct() {
    Magic magic = findMagic(divisor_, bits_, width_);
    auto multiplier = wrapTo(type_, static_cast<int64_t>(magic.multiplier));
    Value* high = builder_.binaryWith(Op::SMulHigh, dividend_, multiplier);
    // A multiplier with its top bit set was read as 2^width too small.
    if (multiplier < 0) high = builder_.binary(Op::Add, high, dividend_);
    return shifted(Op::AShr, high, magic.shift - width_);
  }

  Value* byUnsignedHighProduct() {
    Magic magic = findMagic(divisor_, bits_, width_);
    Value* high = builder_.binaryWith(Op::UMulHigh, dividend_, static_cast<int64_t>(magic.multiplier));
    bool hasExtraBit = magic.hasBit64 || static_cast<unsigned>(std::bit_width(magic.multiplier)) > width_;
    unsigned shift = magic.shift - width_;
    if (!hasExtraBit) return shift < width_ ? shifted(Op::LShr, high, shift) : builder_.constant(type_, 0);
    // The extra bit adds the dividend once more. Halving first keeps the sum from overflowing.
    Value* halfGap = shifted(Op::LShr, builder_.binary(Op::Sub, dividend_, high), 1);
    return shifted(Op::LShr, builder_.binary(Op::Add, halfGap, high), shift - 1);
  }

  Builder builder_;
  Value* dividend_;
  Type type_;
  unsigned width_;
  uint64_t divisor_;
  bool mayBeNegative_;
  unsigned bits_;  ///< The dividend lies in [-2^bits, 2^bits).
};

/// Whether the division is a remainder that is only compared with 0, and not by a power of two.
bool isDivisibilityTest(const Value* division) {
  if (!isRemainder(division->op) || !division->hasOneUse() || division->type.isVector()) return false;
  const Value* test = division->firstUser();
  return test->is(Op::ICmp) && isEquality(test->predicate) && test->operand(1)->isConstant(0) &&
         !std::has_single_bit(divisorOf(division));
}

/// The number that gives 1 when it is multiplied by an odd one, modulo 2^64. Each round doubles the correct bits.
uint64_t inverseOf(uint64_t odd) {
  uint64_t inverse = odd;
  while (odd * inverse != 1) inverse *= 2 - odd * inverse;
  return inverse;
}

/// Multiplying by the inverse of the divisor's odd part, and rotating its even part away, turns each multiple into its
/// quotient, and any other number into something larger. A signed quotient is first moved up to start from 0.
void expandDivisibilityTest(Value* remainder, Range dividendRange) {
  Value* test = remainder->firstUser();
  Builder builder(test);
  Type type = remainder->type;
  uint64_t divisor = divisorOf(remainder);
  int zeros = std::countr_zero(divisor);
  Value* value =
      emitBinaryWith(builder, Op::Mul, remainder->operand(0), static_cast<int64_t>(inverseOf(divisor >> zeros)));
  uint64_t largest = asUnsigned(type, -1) / divisor;
  if (remainder->is(Op::SRem) && dividendRange.min < 0) {
    uint64_t quotients = signedMax(type) / divisor;
    value = builder.binaryWith(Op::Add, value, static_cast<int64_t>(quotients << zeros));
    largest = 2 * quotients;
  }
  if (zeros > 0) {
    Value* raised = builder.binaryWith(Op::Shl, value, type.bits() - zeros);
    value = builder.binary(Op::Or, raised, builder.binaryWith(Op::LShr, value, zeros));
  }
  Predicate predicate = test->predicate == Predicate::Eq ? Predicate::ULe : Predicate::UGt;
  test->replaceWith(builder.compare(predicate, value, builder.constant(type, static_cast<int64_t>(largest))));
  remainder->erase();
}

Value* expand(Value* division, Range dividendRange) {
  DivisionExpander expander(division, dividendRange);
  if (isRemainder(division->op)) return expander.remainder();
  Value* quotient = expander.quotient();
  if (!division->is(Op::SDiv) || division->operand(1)->bits() > 0) return quotient;
  Builder builder(division);
  return builder.binary(Op::Sub, builder.constant(division->type, 0), quotient);
}

}  // namespace

bool canExpandVectorDivision(const Value* division, Type type, const TargetFacts& target) {
  uint64_t divisor = divisorOf(division);
  auto has = [&](Op op) { return target.canSelect(op, type); };
  if (divisor == 0 || !has(Op::LShr) || (isSignedDivision(division->op) && !has(Op::AShr))) return false;
  return std::has_single_bit(divisor) ||
         (has(isSignedDivision(division->op) ? Op::SMulHigh : Op::UMulHigh) && has(Op::Mul));
}

Value* expandVectorDivision(Value* division) {
  return expand(division, fullRange(division->type));
}

bool expandDivisions(Function& function, Context& context) {
  std::vector<std::pair<Value*, Range>> divisions;
  std::optional<Ranges> ranges;
  for (const Block* block : function.blocks()) {
    for (Value* division : block->instructions()) {
      if (divisorOf(division) == 0) continue;
      if (!ranges) ranges.emplace(function, Dominators(function));
      divisions.emplace_back(
          division, division->type.isVector() ? fullRange(division->type) : ranges->at(division->operand(0), block));
    }
  }
  for (auto [division, range] : divisions) {
    if (isDivisibilityTest(division)) {
      expandDivisibilityTest(division, range);
      context.count("expand-division.divisible");
    } else {
      division->replaceWith(expand(division, range));
      context.count("expand-division.constant");
    }
  }
  return !divisions.empty();
}

}  // namespace midend
