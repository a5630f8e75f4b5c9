#include "tests/proofs/operations.h"

#include <algorithm>

namespace proofs {
namespace {

using namespace ir;
using z3::expr;

z3::sort floatSort(z3::context& context, unsigned width) {
  return width == 32 ? context.fpa_sort<32>() : context.fpa_sort<64>();
}

expr asFloat(const expr& bits) {
  return z3::to_expr(bits.ctx(), Z3_mk_fpa_to_fp_bv(bits.ctx(), bits, floatSort(bits.ctx(), widthOf(bits))));
}

expr compareIntegers(Predicate predicate, const expr& a, const expr& b) {
  switch (predicate) {
    case Predicate::Eq: return a == b;
    case Predicate::Ne: return a != b;
    case Predicate::Lt: return a < b;
    case Predicate::Le: return a <= b;
    case Predicate::Gt: return a > b;
    case Predicate::Ge: return a >= b;
    case Predicate::ULt: return z3::ult(a, b);
    case Predicate::ULe: return z3::ule(a, b);
    case Predicate::UGt: return z3::ugt(a, b);
    default: return z3::uge(a, b);
  }
}

expr compareFloats(Predicate predicate, const expr& a, const expr& b) {
  z3::context& context = a.ctx();
  switch (predicate) {
    case Predicate::Eq: return z3::to_expr(context, Z3_mk_fpa_eq(context, a, b));
    case Predicate::Ne: return !compareFloats(Predicate::Eq, a, b);
    case Predicate::Lt: return z3::to_expr(context, Z3_mk_fpa_lt(context, a, b));
    case Predicate::Le: return z3::to_expr(context, Z3_mk_fpa_leq(context, a, b));
    default: return compareFloats(predicate == Predicate::Gt ? Predicate::Lt : Predicate::Le, b, a);
  }
}

class Operation {
 public:
  Operation(z3::context& context, const Value& instruction, const std::vector<Term>& operands)
      : context_(context),
        instruction_(instruction),
        operands_(operands),
        width_(instruction.type.bits()),
        nearest_(wrap(Z3_mk_fpa_rne(context))),
        towardsZero_(wrap(Z3_mk_fpa_rtz(context))),
        outcome_{{}, context.bool_val(true), context.bool_val(true)} {}

  Outcome run() {
    for (unsigned i = 0; i < instruction_.type.lanes; ++i) outcome_.term.lanes.push_back(lane(i));
    return outcome_;
  }

 private:
  expr wrap(Z3_ast made) { return z3::to_expr(context_, made); }
  expr number(uint64_t value) { return context_.bv_val(value, width_); }
  expr input(unsigned operand, unsigned lane) const {
    const Term& term = operands_[operand];
    return term.lanes[term.lanes.size() == 1 ? 0 : lane];
  }

  expr lane(unsigned i) {
    Op op = instruction_.op;
    if (isIntegerBinary(op)) return integerBinary(op, input(0, i), input(1, i));
    if (isBinary(op)) return floatBinary(input(0, i), input(1, i));
    if (isUnary(op)) return instruction_.type.isFloat() ? floatUnary(input(0, i)) : integerUnary(input(0, i));
    if (isConversion(op)) return convert(op, input(0, i));
    if (isCompare(op)) return choose(compare(input(0, i), input(1, i)), ~number(0), number(0));
    if (op == Op::Select) return choose(input(0, i) != 0, input(1, i), input(2, i));
    return movedLane(i);
  }

  expr movedLane(unsigned i) {
    unsigned count = instruction_.type.lanes;
    switch (instruction_.op) {
      case Op::Splat: return input(0, 0);
      case Op::Iota: return number(i);
      case Op::Extract: return input(0, instruction_.lane());
      case Op::Insert: return input(i == instruction_.lane() ? 1 : 0, i);
      case Op::Reverse: return input(0, count - 1 - i);
      case Op::Shuffle: return input(0, instruction_.sourceOfLane(i));
      case Op::Reduce: return reduce(instruction_.reduction);
      case Op::AnyLane: return anyLane();
      case Op::Unpack: return convert(conversionOr(Op::SExt, Op::FpExt), input(0, instruction_.half() * count + i));
      case Op::UnpackUnsigned: return convert(Op::ZExt, input(0, instruction_.half() * count + i));
      case Op::Pack: return convert(conversionOr(Op::Trunc, Op::FpTrunc), input(i / (count / 2), i % (count / 2)));
      default: throw Unsupported(std::string("it has ").append(nameOf(instruction_.op)));
    }
  }

  Op conversionOr(Op ofIntegers, Op ofFloats) const {
    bool isFromFloat = instruction_.operand(0)->type.isFloat();
    if (isFromFloat == instruction_.type.isFloat()) return isFromFloat ? ofFloats : ofIntegers;
    return isFromFloat ? Op::FpToSi : Op::SiToFp;
  }

  expr reduce(Op op) {
    expr total = input(0, 0);
    for (unsigned i = 1; i < operands_[0].lanes.size(); ++i) total = integerBinary(op, total, input(0, i));
    return total;
  }

  expr anyLane() {
    expr all = reduce(Op::Or);
    return choose(all == 0, number(0), unknown("any-lane", operands_[0].lanes, width_) | 1);
  }

  expr onlyIf(const expr& isSpecified, const expr& value) {
    expr condition = isSpecified.simplify();
    outcome_.isSpecified = both(outcome_.isSpecified, condition);
    return choose(condition, value, wrap(Z3_mk_fresh_const(context_, "unspecified", value.get_sort())));
  }

  expr compare(const expr& a, const expr& b) const {
    if (instruction_.is(Op::ICmp)) return compareIntegers(instruction_.predicate, a, b);
    return compareFloats(instruction_.predicate, asFloat(a), asFloat(b));
  }

  expr signBit(unsigned width) { return context_.bv_val(uint64_t{1} << (width - 1), width); }

  expr integerBinary(Op op, const expr& a, const expr& b) {
    if (isDivision(op)) outcome_.isDefined = outcome_.isDefined && b != 0;
    if (isSignedDivision(op)) outcome_.isDefined = outcome_.isDefined && (a != signBit(width_) || ~b != 0);
    switch (op) {
      case Op::Add: return a + b;
      case Op::Sub: return a - b;
      case Op::Mul: return a * b;
      case Op::SDiv: return a / b;
      case Op::UDiv: return z3::udiv(a, b);
      case Op::SRem: return z3::srem(a, b);
      case Op::URem: return z3::urem(a, b);
      case Op::And: return a & b;
      case Op::Or: return a | b;
      case Op::Xor: return a ^ b;
      case Op::Shl: return onlyIf(z3::ult(b, number(width_)), z3::shl(a, b));
      case Op::LShr: return onlyIf(z3::ult(b, number(width_)), z3::lshr(a, b));
      case Op::AShr: return onlyIf(z3::ult(b, number(width_)), z3::ashr(a, b));
      case Op::SMulHigh: return (z3::sext(a, width_) * z3::sext(b, width_)).extract(2 * width_ - 1, width_);
      case Op::UMulHigh: return (z3::zext(a, width_) * z3::zext(b, width_)).extract(2 * width_ - 1, width_);
      case Op::SMin: return choose(a < b, a, b);
      case Op::SMax: return choose(a > b, a, b);
      case Op::UMin: return choose(z3::ult(a, b), a, b);
      default: return choose(z3::ugt(a, b), a, b);
    }
  }

  expr integerUnary(const expr& a) {
    Op op = instruction_.op;
    if (op == Op::Abs) return choose(a < 0, -a, a);
    expr result = op == Op::ByteSwap ? a.extract(7, 0) : number(0);
    for (unsigned i = 0; i < width_; ++i) {
      expr bit = a.extract(i, i);
      if (op == Op::ByteSwap && i % 8 == 0 && i > 0) result = z3::concat(result, a.extract(i + 7, i));
      if (op == Op::PopulationCount) result = result + z3::zext(bit, width_ - 1);
      if (op == Op::CountLeadingZeros) result = choose(bit == 1, number(width_ - 1 - i), result);
      if (op == Op::CountTrailingZeros) result = choose((a & -a) == number(uint64_t{1} << i), number(i), result);
    }
    return op == Op::CountLeadingZeros || op == Op::CountTrailingZeros ? onlyIf(a != 0, result) : result;
  }

  expr plainNan(unsigned width) { return context_.bv_val(width == 32 ? 0x7FC00000U : uint64_t{0x7FF8} << 48, width); }

  /// The payload of a NaN is unspecified after arithmetic, so only one NaN is put in, and only that one comes out.
  expr floatInput(const expr& bits) {
    outcome_.isSpecified = outcome_.isSpecified && (!isNan(bits) || bits == plainNan(widthOf(bits)));
    return asFloat(bits);
  }

  expr bitsOf(Z3_ast made) {
    expr value = wrap(made);
    expr isNotANumber = wrap(Z3_mk_fpa_is_nan(context_, value));
    return choose(isNotANumber, plainNan(width_), wrap(Z3_mk_fpa_to_ieee_bv(context_, value)));
  }

  expr floatBinary(const expr& leftBits, const expr& rightBits) {
    expr a = floatInput(leftBits);
    expr b = floatInput(rightBits);
    switch (instruction_.op) {
      case Op::FAdd: return bitsOf(Z3_mk_fpa_add(context_, nearest_, a, b));
      case Op::FSub: return bitsOf(Z3_mk_fpa_sub(context_, nearest_, a, b));
      case Op::FMul: return bitsOf(Z3_mk_fpa_mul(context_, nearest_, a, b));
      default: return bitsOf(Z3_mk_fpa_div(context_, nearest_, a, b));
    }
  }

  expr floatUnary(const expr& bits) {
    if (instruction_.is(Op::FNeg)) return bits ^ signBit(width_);
    if (instruction_.is(Op::FAbs)) return bits & ~signBit(width_);
    expr a = floatInput(bits);
    if (instruction_.is(Op::Sqrt)) return bitsOf(Z3_mk_fpa_sqrt(context_, nearest_, a));
    expr mode = towardsZero_;
    if (instruction_.is(Op::Floor)) mode = wrap(Z3_mk_fpa_rtn(context_));
    if (instruction_.is(Op::Ceil)) mode = wrap(Z3_mk_fpa_rtp(context_));
    return bitsOf(Z3_mk_fpa_round_to_integral(context_, mode, a));
  }

  expr convert(Op op, const expr& a) {
    switch (op) {
      case Op::FpTrunc:
      case Op::FpExt: return bitsOf(Z3_mk_fpa_to_fp_float(context_, nearest_, floatInput(a), resultSort()));
      case Op::SiToFp: return bitsOf(Z3_mk_fpa_to_fp_signed(context_, nearest_, a, resultSort()));
      case Op::UiToFp: return bitsOf(Z3_mk_fpa_to_fp_unsigned(context_, nearest_, a, resultSort()));
      case Op::FpToSi:
      case Op::FpToUi: return toInteger(asFloat(a), op == Op::FpToSi);
      default: return resized(a, width_, op == Op::SExt);
    }
  }

  z3::sort resultSort() { return floatSort(context_, width_); }

  expr toInteger(const expr& value, bool isSigned) {
    auto real = [&](double number) { return wrap(Z3_mk_fpa_numeral_double(context_, number, value.get_sort())); };
    double half = static_cast<double>(uint64_t{1} << (width_ - 1));
    expr isAbove =
        isSigned ? compareFloats(Predicate::Ge, value, real(-half)) : compareFloats(Predicate::Gt, value, real(-1));
    expr fits = isAbove && compareFloats(Predicate::Lt, value, real(isSigned ? half : 2 * half));
    return onlyIf(fits, wrap((isSigned ? Z3_mk_fpa_to_sbv : Z3_mk_fpa_to_ubv)(context_, towardsZero_, value, width_)));
  }

  z3::context& context_;
  const Value& instruction_;
  const std::vector<Term>& operands_;
  unsigned width_;
  expr nearest_;
  expr towardsZero_;
  Outcome outcome_;
};

}  // namespace

Outcome apply(z3::context& context, const Value& instruction, const std::vector<Term>& operands) {
  Outcome outcome = Operation(context, instruction, operands).run();
  auto isKnown = [](const Term& term) {
    return std::ranges::all_of(term.lanes, [](const expr& lane) { return lane.is_numeral(); });
  };
  if (std::ranges::all_of(operands, isKnown)) {
    for (expr& lane : outcome.term.lanes) lane = lane.simplify();
  }
  return outcome;
}

expr isNan(const expr& bits) {
  return z3::to_expr(bits.ctx(), Z3_mk_fpa_is_nan(bits.ctx(), asFloat(bits)));
}

}  // namespace proofs
