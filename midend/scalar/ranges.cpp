#include "midend/scalar/ranges.h"

#include <algorithm>
#include <bit>

#include "midend/analysis/purity.h"
#include "midend/analysis/ranges.h"
#include "midend/context.h"
#include "midend/utils/cfg.h"
#include "midend/utils/emit.h"

namespace midend {
namespace {

using namespace ir;

constexpr int64_t maxNarrowSubscript = (int64_t{1} << 30) - 1;
constexpr unsigned maxUsersSearched = 16;

bool hasCounter(Value* subscript) {
  auto isCounter = [](const Linear::Term& term) {
    const Value* phi = term.value->is(Op::Mul) ? term.value->operand(0) : term.value;
    auto stepsOn = [&](const Use& use) { return use.value != phi && Linear::of(use.value).factorOf(phi) == 1; };
    return phi->is(Op::Phi) && phi->operandCount() == 2 && std::ranges::any_of(phi->operandUses(), stepsOn);
  };
  Linear sum = Linear::of(subscript);
  return std::ranges::any_of(sum.terms(), isCounter);
}

class RangeRewriter {
 public:
  RangeRewriter(const Ranges& ranges, Value* instruction)
      : ranges_(ranges), instruction_(instruction), block_(instruction->block), builder_(instruction) {}

  /// The instruction's replacement, or null.
  Value* rewrite() {
    Op op = instruction_->op;
    if (op == Op::ICmp) return rewriteCompare();
    if (op == Op::Address) return narrowIndices();
    if (!instruction_->type.isInteger()) return nullptr;
    Range range = ranges_.at(instruction_, block_);
    if (range.min == range.max) return builder_.constant(instruction_->type, range.min);
    if (isDivision(op)) return rewriteDivision();
    if (op == Op::AShr && constantDivisorOf(instruction_) > 0) {
      return cancelFactor(constantDivisorOf(instruction_), true);
    }
    if (op == Op::SMin || op == Op::SMax) return rewriteExtreme();
    if (op == Op::Abs && ranges_.isNonNegative(left(), block_)) return left();
    if (op == Op::And && right()->isConstant()) return rewriteMask();
    if (isExtension(op)) return rewriteExtension();
    return nullptr;
  }

 private:
  Value* left() const { return instruction_->operand(0); }
  Value* right() const { return instruction_->operand(1); }

  Value* rewriteCompare() {
    std::optional<bool> outcome = ranges_.decide(conditionOf(instruction_), block_);
    if (outcome) return builder_.constant(i1, *outcome ? 1 : 0);
    Value* simpler = withoutOffByOne(conditionOf(instruction_));
    return simpler ? simpler : withoutOffByOne(conditionOf(instruction_).mirrored());
  }

  /// `a > b - 1` is `a >= b` where the difference does not wrap. One that was computed further up is free.
  Value* withoutOffByOne(Condition condition) {
    auto [predicate, other, sum] = condition;
    bool isOneLess = sum->is(Op::Add) && sum->operand(1)->isConstant(-1) && sum->hasOneUse() && sum->block == block_;
    if (!isOneLess || (predicate != Predicate::Gt && predicate != Predicate::Le) ||
        !ranges_.cannotOverflow(sum, block_)) {
      return nullptr;
    }
    return builder_.compare(predicate == Predicate::Gt ? Predicate::Ge : Predicate::Lt, other, sum->operand(0));
  }

  /// Whether a branch above has found `left & mask` to be zero.
  bool lowBitsAreZero(int64_t mask) const {
    unsigned searched = 0;
    for (const Use* use : left()->uses()) {
      Value* user = use->user;
      if (++searched > maxUsersSearched) break;
      if (!user->is(Op::And) || !user->operand(1)->isConstant(mask)) continue;
      if (ranges_.decideByBranches({Predicate::Eq, user, block_->function.constant(user->type, 0)}, block_) == true) {
        return true;
      }
    }
    return false;
  }

  /// The quotient or the remainder of a product that does not wrap, by one of its factors.
  Value* cancelFactor(int64_t divisor, bool isQuotient) {
    std::optional<Scaled> scaled = asScaled(left());
    if (!scaled || scaled->factor % divisor != 0) return nullptr;
    Range factor{scaled->factor, scaled->factor};
    if (!exactRange(Op::Mul, left()->type, ranges_.at(scaled->operand, block_), factor)) return nullptr;
    return emitBinaryWith(builder_, Op::Mul, scaled->operand, isQuotient ? scaled->factor / divisor : 0);
  }

  Value* rewriteDivision() {
    bool isQuotient = !isRemainder(instruction_->op);
    bool isSigned = isSignedDivision(instruction_->op);
    Range dividend = ranges_.at(left(), block_);
    Range divisor = ranges_.at(right(), block_);
    if (divisor.min < 0 || (!isSigned && dividend.min < 0)) return nullptr;
    if (!isQuotient && isWithin(dividend, {1 - divisor.min, divisor.min - 1})) return left();
    if (Value* exact = right()->isConstant() && divisor.min > 0 ? cancelFactor(divisor.min, isQuotient) : nullptr) {
      return exact;
    }
    if (isSigned && dividend.min >= 0) return builder_.binary(isQuotient ? Op::UDiv : Op::URem, left(), right());
    if (instruction_->is(Op::SDiv) && right()->isConstant() && std::has_single_bit(magnitude(divisor.min)) &&
        lowBitsAreZero(divisor.min - 1)) {
      return builder_.binaryWith(Op::AShr, left(), std::countr_zero(magnitude(divisor.min)));
    }
    return nullptr;
  }

  Value* rewriteExtreme() {
    bool isMin = instruction_->is(Op::SMin);
    if (ranges_.proves({Predicate::Le, left(), right()}, block_)) return isMin ? left() : right();
    if (ranges_.proves({Predicate::Ge, left(), right()}, block_)) return isMin ? right() : left();
    return nullptr;
  }

  Value* rewriteMask() {
    Range range = ranges_.at(left(), block_);
    if (range.min < 0) return nullptr;
    auto mayBeSet = static_cast<int64_t>((uint64_t{1} << std::bit_width(magnitude(range.max))) - 1);
    if ((mayBeSet & ~right()->bits()) == 0) return left();
    // Dropping the sign from a mask leaves one that machines can encode.
    int64_t withoutSign = right()->bits() & fullRange(left()->type).max;
    bool isSignAndLowBits = right()->bits() < 0 && std::has_single_bit(magnitude(withoutSign) + 1);
    return isSignAndLowBits ? builder_.binaryWith(Op::And, left(), withoutSign) : nullptr;
  }

  /// `x != 0` as a number is x, if that is 0 or 1 already.
  Value* rewriteTruth() {
    const Value* test = left();
    if (!isEquality(test->predicate) || !test->operand(1)->isConstant(0)) return nullptr;
    Value* flag = test->operand(0);
    if (flag->type != instruction_->type || !isWithin(ranges_.at(flag, block_), {0, 1})) return nullptr;
    return test->predicate == Predicate::Ne ? flag : builder_.binaryWith(Op::Xor, flag, 1);
  }

  Value* rewriteExtension() {
    if (instruction_->is(Op::ZExt) && left()->is(Op::ICmp)) return rewriteTruth();
    if (!left()->is(Op::Trunc) || left()->operand(0)->type != instruction_->type) return nullptr;
    Range kept = fullRange(left()->type);
    if (instruction_->is(Op::ZExt)) kept = {0, kept.max * 2 + 1};
    return isWithin(ranges_.at(left()->operand(0), block_), kept) ? left()->operand(0) : nullptr;
  }

  /// An unsigned subscript that is known to be small is as good as a signed one, and lets the loop passes see a counter
  /// in it. Any other keeps its extension, which is mostly free.
  Value* narrowIndices() {
    auto isNarrow = [&](const Value* index) {
      return index->is(Op::ZExt) && index->operand(0)->type == i32 && hasCounter(index->operand(0)) &&
             isWithin(ranges_.at(index->operand(0), block_), {0, maxNarrowSubscript});
    };
    for (unsigned i = 1; i < instruction_->operandCount(); ++i) {
      if (!isNarrow(instruction_->operand(i))) continue;
      instruction_->setOperand(i, instruction_->operand(i)->operand(0));
      return instruction_;
    }
    return nullptr;
  }

  const Ranges& ranges_;
  Value* instruction_;
  const Block* block_;
  Builder builder_;
};

/// A comparison made further up may be settled by the time that a branch or a select uses it.
bool settleCondition(Value* user, const Ranges& ranges) {
  if (!user->is(Op::Branch) && !user->is(Op::Select)) return false;
  const Value* test = user->operand(0);
  if (!test->is(Op::ICmp) || test->type != i1 || test->block == user->block) return false;
  std::optional<bool> outcome = ranges.decide(conditionOf(test), user->block);
  if (outcome) user->setOperand(0, user->block->function.constant(i1, *outcome ? 1 : 0));
  return outcome.has_value();
}

/// Whether the cases take every value that the operand can have, while the default still leads to code.
bool isCovered(const Value* terminator, const Ranges& ranges) {
  if (!terminator->is(Op::Switch) || terminator->successor(0)->first()->is(Op::Unreachable)) return false;
  Range range = ranges.at(terminator->operand(0), terminator->block);
  uint64_t inside = 0;
  for (unsigned i = 0; i < terminator->caseCount(); ++i) {
    inside += isWithin({terminator->caseValue(i), terminator->caseValue(i)}, range) ? 1 : 0;
  }
  return inside > 0 && inside - 1 == static_cast<uint64_t>(range.max) - static_cast<uint64_t>(range.min);
}

void dropDefault(Value* terminator) {
  Block* old = terminator->successor(0);
  Builder never(terminator->block->function.createBlock(), terminator->location);
  never.location.point = 0;
  never.unreachable();
  terminator->setSuccessor(0, never.block());
  if (std::ranges::count(terminator->successors(), old) == 0) dropIncoming(old, terminator->block);
}

}  // namespace

bool applyRanges(Function& function, Context& context) {
  Ranges ranges(function, Dominators(function));
  // Replacing waits until the end, so that every question is about values that the analysis knows.
  std::vector<std::pair<Value*, Value*>> replacements;
  std::vector<Value*> covered;
  unsigned settled = 0;
  for (const Block* block : function.blocks()) {
    if (isCovered(block->terminator(), ranges)) covered.push_back(block->terminator());
    for (Value* instruction : block->instructions()) {
      settled += settleCondition(instruction, ranges) ? 1 : 0;
      if (instruction->type.isVector() || !instruction->isUsed()) continue;
      if (Value* replacement = RangeRewriter(ranges, instruction).rewrite()) {
        replacements.emplace_back(instruction, replacement);
      }
    }
  }
  // Backwards, so that a replacement that is itself replaced passes its new uses on.
  for (size_t i = replacements.size(); i-- > 0;) {
    auto [instruction, replacement] = replacements[i];
    context.count(replacement->isConstant() ? "ranges.constant" : "ranges.cheaper");
    instruction->replaceAllUsesWith(replacement);
    if (!instruction->isUsed() && !hasSideEffects(instruction)) instruction->erase();
  }
  context.count("ranges.constant", settled);
  std::ranges::for_each(covered, dropDefault);
  context.count("ranges.covered-switch", covered.size());
  return !replacements.empty() || settled > 0 || !covered.empty();
}

}  // namespace midend
