#include "midend/lower/short_remainder.h"

#include <algorithm>
#include <bit>

#include "midend/context.h"
#include "midend/loop/analyses.h"
#include "midend/utils/cfg.h"
#include "midend/utils/emit.h"

namespace midend {
namespace {

using namespace ir;

/// With a modulus this large, nearly every sum that is not negative is below twice it.
constexpr int64_t hugeModulus = int64_t{1} << 29;
constexpr int64_t smallFraction = 16;
constexpr int64_t seldomFraction = 64;

enum class Guess : uint8_t { None, AlreadyReduced, BelowDouble, CertainlyBelowDouble };

/// Whether the value is this remainder's own result from the iteration before.
bool isCarried(const Value* value, const Value* remainder) {
  return value->is(Op::Phi) && std::ranges::count(value->operandUses(), remainder, &Use::value) > 0;
}

Guess guessByTerms(const Value* remainder, LoopAnalyses& analyses) {
  const Value* sum = remainder->operand(0);
  int64_t modulus = remainder->operand(1)->bits();
  const Ranges& ranges = analyses.ranges();
  const Block* block = remainder->block;
  bool fitsTwice = modulus <= fullRange(sum->type).max / 2;
  Range reduced{1 - modulus, modulus - 1};
  if (sum->is(Op::Shl) && sum->operand(1)->isConstant(1)) {
    return fitsTwice && isWithin(ranges.at(sum->operand(0), block), reduced) ? Guess::BelowDouble : Guess::None;
  }
  for (unsigned i = 0; sum->is(Op::Add) && i < 2; ++i) {
    const Value* running = sum->operand(i);
    const Value* addend = sum->operand(1 - i);
    if (running->isConstant() || !(isCarried(running, remainder) || isWithin(ranges.at(running, block), reduced))) {
      continue;
    }
    Range added = ranges.at(addend, block);
    const Loop* loop = analyses.loops.loopOf(block);
    bool isSmall = isWithin(added, {-modulus / smallFraction, modulus / smallFraction});
    if (isCarried(running, remainder) && (isSmall || (loop && !loop->defines(addend)))) return Guess::AlreadyReduced;
    if (fitsTwice && (isWithin(added, reduced) || (modulus >= hugeModulus && sum->type == i32))) {
      return Guess::BelowDouble;
    }
  }
  return Guess::None;
}

/// A counter that seldom wraps does better with a branch than with a choice that each round must wait for.
Guess guessFor(const Value* remainder, LoopAnalyses& analyses) {
  const Value* sum = remainder->operand(0);
  int64_t modulus = remainder->operand(1)->bits();
  Range whole = analyses.ranges().at(sum, remainder->block);
  Guess guess = guessByTerms(remainder, analyses);
  if (whole.min < 0 || whole.max / 2 >= modulus) return guess;
  bool seldomWraps = guess == Guess::AlreadyReduced && whole.max - modulus < modulus / seldomFraction;
  return seldomWraps ? guess : Guess::CertainlyBelowDouble;
}

Value* subtractOnce(Builder& builder, Value* sum, int64_t modulus) {
  return builder.binary(Op::UMin, sum, builder.binaryWith(Op::Add, sum, -modulus));
}

void addQuickPath(Value* remainder, Guess guess, const TargetFacts& target) {
  Value* sum = remainder->operand(0);
  int64_t modulus = remainder->operand(1)->bits();
  Builder builder(remainder);
  if (guess == Guess::CertainlyBelowDouble) {
    if (target.hasSelect) return remainder->replaceWith(subtractOnce(builder, sum, modulus));
    // A branch is needed anyway, so it may as well skip the subtraction.
    Value* difference = builder.binaryWith(Op::Add, sum, -modulus);
    remainder->replaceWith(difference);
    remainder = difference;
  }

  builder.moveToEnd(remainder->block);
  Block* after = splitBlockBefore(remainder->next);
  Block* slow = moveTailToNewBlock(remainder);
  Block* quick = after->function.createBlock();
  bool allowsNegative = guess == Guess::AlreadyReduced && remainder->is(Op::SRem);
  Value* tested = allowsNegative ? builder.binaryWith(Op::Add, sum, modulus - 1) : sum;
  int64_t limit = guess == Guess::BelowDouble ? 2 * modulus : wrappingAdd(modulus, allowsNegative ? modulus - 1 : 0);
  Hint hint = guess == Guess::CertainlyBelowDouble ? Hint::None : Hint::Likely;
  builder.branch(builder.compare(Predicate::ULt, tested, builder.constant(sum->type, limit)), quick, slow, hint);
  builder.moveToEnd(quick);
  Value* reduced = guess == Guess::BelowDouble ? subtractOnce(builder, sum, modulus) : sum;
  builder.jump(after);

  Value* result = Builder(after).phi(sum->type);
  remainder->replaceAllUsesWith(result);
  result->addIncoming(reduced, quick);
  result->addIncoming(remainder, slow);
}

/// The only use of a signed remainder r, if it is `r < 0 ? r + M : r` or `(r + M) % M`; else null.
Value* nonNegativeFormOf(const Value* remainder) {
  const Value* modulus = remainder->operand(1);
  for (const Use* use : remainder->uses()) {
    const Value* raised = use->user;
    if (!raised->is(Op::Add) || raised->operand(1) != modulus || !raised->hasOneUse()) continue;
    Value* result = raised->firstUser();
    if (isRemainder(result->op) && result->operand(1) == modulus && remainder->hasOneUse()) return result;
    if (!result->is(Op::Select) || result->operand(1) != raised || result->operand(2) != remainder) continue;
    const Value* test = result->operand(0);
    bool asksIfNegative = test->is(Op::ICmp) && test->predicate == Predicate::Lt && test->operand(0) == remainder &&
                          test->operand(1)->isConstant(0);
    if (asksIfNegative) return result;
  }
  return nullptr;
}

/// If three times the modulus is past every i32 but still an unsigned one, two subtractions reduce any number.
bool reduceBySubtracting(const Value* remainder) {
  int64_t modulus = remainder->operand(1)->bits();
  if (!remainder->is(Op::SRem) || remainder->type != i32 || 3 * modulus <= INT32_MAX || 2 * modulus > INT32_MAX) {
    return false;
  }
  Value* result = nonNegativeFormOf(remainder);
  if (!result) return false;
  Builder builder(result);
  Value* dividend = remainder->operand(0);
  Value* isNegative = builder.compare(Predicate::Lt, dividend, builder.constant(i32, 0));
  Value* lifted = builder.select(isNegative, builder.binaryWith(Op::Add, dividend, 3 * modulus), dividend);
  result->replaceAllUsesWith(subtractOnce(builder, subtractOnce(builder, lifted, modulus), modulus));
  eraseIfDead(result);
  return true;
}

bool isCandidate(const Value* instruction) {
  if (!isRemainder(instruction->op) || instruction->type.isVector()) return false;
  const Value* modulus = instruction->operand(1);
  return modulus->isConstant() && modulus->bits() > 0 && !std::has_single_bit(magnitude(modulus->bits()));
}

}  // namespace

bool shortenRemainders(Function& function, Context& context) {
  std::vector<Value*> remainders;
  for (const Block* block : function.blocks()) {
    for (Value* instruction : block->instructions()) {
      if (isCandidate(instruction)) remainders.push_back(instruction);
    }
  }
  unsigned subtracted = 0;
  for (const Value* remainder : remainders) {
    if (context.target.hasSelect && !remainder->isErased() && reduceBySubtracting(remainder)) ++subtracted;
  }
  context.count("short-remainder.non-negative", subtracted);
  std::erase_if(remainders, [](const Value* remainder) { return remainder->isErased(); });
  if (remainders.empty()) return subtracted > 0;

  LoopAnalyses analyses(function);
  std::vector<std::pair<Value*, Guess>> plans;
  for (Value* remainder : remainders) {
    if (Guess guess = guessFor(remainder, analyses); guess != Guess::None) plans.emplace_back(remainder, guess);
  }
  // Last first, so that splitting a block at each moves each instruction once.
  for (size_t i = plans.size(); i-- > 0;) addQuickPath(plans[i].first, plans[i].second, context.target);
  context.count("short-remainder.remainder", plans.size());
  return subtracted > 0 || !plans.empty();
}

}  // namespace midend
