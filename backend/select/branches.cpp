// Selects comparisons and branches, and guesses which way each branch goes.
#include <algorithm>
#include <array>
#include <cmath>

#include "backend/select/selector.h"

namespace backend {
namespace {

using ir::Op;

// How much likelier than the other a successor is made by each sign, after Ball and Larus.
constexpr double equalOdds = 0.6;
constexpr double negativeOdds = 0.5;
constexpr double entersLoopOdds = 3;
constexpr double callsOdds = 0.7;
/// How far into a block to look for a call.
constexpr unsigned maxScanned = 16;

bool opensWithCall(const ir::Block* block) {
  unsigned scanned = 0;
  for (const ir::Value* value = block->first(); value != nullptr && scanned++ < maxScanned; value = value->next) {
    if (value->is(Op::Call)) return true;
  }
  return false;
}

/// The same test against the next constant up or down; or the test itself, at the limits of any type.
std::pair<Condition, int64_t> withNeighbouringConstant(Condition condition, int64_t constant) {
  if (constant <= INT32_MIN || constant >= INT32_MAX || constant == 0 || constant == -1) return {condition, constant};
  switch (condition) {
    case Condition::Lt: return {Condition::Le, constant - 1};
    case Condition::Ge: return {Condition::Gt, constant - 1};
    case Condition::Le: return {Condition::Lt, constant + 1};
    case Condition::Gt: return {Condition::Ge, constant + 1};
    case Condition::Below: return {Condition::BelowEq, constant - 1};
    case Condition::AboveEq: return {Condition::Above, constant - 1};
    case Condition::BelowEq: return {Condition::Below, constant + 1};
    case Condition::Above: return {Condition::AboveEq, constant + 1};
    default: return {condition, constant};
  }
}

}  // namespace

Condition Selector::conditionFor(ir::Predicate predicate) {
  // In the order of ir::Predicate.
  constexpr std::array<Condition, 10> conditions = {
      Condition::Eq, Condition::Ne,    Condition::Lt,      Condition::Le,    Condition::Gt,
      Condition::Ge, Condition::Below, Condition::BelowEq, Condition::Above, Condition::AboveEq};
  return conditions[static_cast<size_t>(predicate)];
}

Selector::Comparison Selector::comparisonOf(const Value& compare) {
  bool swaps = compare.operand(0)->isConstant();
  ir::Predicate predicate = swaps ? ir::swapped(compare.predicate) : compare.predicate;
  Comparison result{conditionFor(predicate), compare.operand(swaps ? 1 : 0), compare.operand(swaps ? 0 : 1)};
  if (!result.right->isConstant()) return result;

  // x > -1 is x >= 0, and so on.
  struct ZeroTest {
    Condition condition;
    int64_t constant;
    Condition againstZero;
  };
  constexpr ZeroTest zeroTests[] = {{Condition::Gt, -1, Condition::Ge},   {Condition::Le, -1, Condition::Lt},
                                    {Condition::Lt, 1, Condition::Le},    {Condition::Ge, 1, Condition::Gt},
                                    {Condition::Below, 1, Condition::Eq}, {Condition::AboveEq, 1, Condition::Ne},
                                    {Condition::Above, 0, Condition::Ne}, {Condition::BelowEq, 0, Condition::Eq}};
  for (const ZeroTest& test : zeroTests) {
    if (test.condition == result.condition && test.constant == result.right->bits()) {
      return {test.againstZero, result.left, nullptr};
    }
  }
  if (result.right->bits() == 0) result.right = nullptr;
  return result;
}

void Selector::compare(Shape shape, Reg left, const Input& right) {
  if (target.hasFlags()) {
    builder.emit(op::Cmp, shape, {left, right});
  } else {
    compared = {shape, left, right.operand};
  }
}

Reg Selector::setIf(Condition condition) {
  if (target.hasFlags()) return builder.compute(op::SetCc, 4, {}, condition);
  return builder.compute(op::SetCompare, compared.shape, {compared.left, comparedRight()}, condition);
}

/// Without flags, it is ifFalse ^ ((ifTrue ^ ifFalse) & mask).
Reg Selector::selectIf(Condition condition, Shape shape, Reg ifTrue, Reg ifFalse) {
  if (target.hasFlags()) return builder.compute(op::Select, shape, {ifTrue, ifFalse}, condition);
  Reg holds = shape.bytes == 8 ? builder.compute(op::Zext32, 8, {setIf(condition)}) : setIf(condition);
  Reg mask = builder.compute(op::Neg, shape, {holds});
  Reg difference = builder.compute(op::Xor, shape, {ifTrue, ifFalse});
  return builder.compute(op::Xor, shape, {ifFalse, builder.compute(op::And, shape, {difference, mask})});
}

Instruction* Selector::branchIf(Condition condition, Block* ifTrue, Block* ifFalse) {
  if (target.hasFlags()) return builder.branch(condition, ifTrue, ifFalse);
  return builder.emit(op::BranchCompare, compared.shape, {compared.left, comparedRight(), ifTrue, ifFalse}, condition);
}

Condition Selector::compareIntegers(const Comparison& comparison) {
  auto [condition, left, right] = comparison;
  Shape shape = shapeOf(left->type);
  bool testsBits = right == nullptr && isEquality(condition) && absorbs(left, Op::And) && left->type.bits() >= 32;
  if (testsBits && target.hasFlags()) {
    Reg tested = reg(left->operand(0));
    builder.emit(op::Test, shape, {tested, immediateOrReg(op::Test, shape, left->operand(1))});
    return condition;
  }
  // Either extension keeps equality and the unsigned order.
  bool isSigned = readsOverflow(condition) || isSignExtended(left);
  Reg first = extended(left, isSigned);
  Input second = 0;
  if (right != nullptr && right->isConstant()) {
    bool keepsSign = isSigned || right->type.bits() >= 32;
    int64_t bits = keepsSign ? right->bits() : right->bits() & ((int64_t{1} << right->type.bits()) - 1);
    // x <= 0xFFFFF is x < 0x100000, which may be the one that can be encoded.
    auto [nearCondition, nearBits] = withNeighbouringConstant(condition, bits);
    if (!target.acceptsImmediate(op::Cmp, shape, bits) && target.acceptsImmediate(op::Cmp, shape, nearBits)) {
      condition = nearCondition;
      bits = nearBits;
    }
    second = immediateOrReg(op::Cmp, shape, bits);
  } else if (right != nullptr) {
    second = extended(right, isSigned);
  }
  compare(shape, first, second);
  return condition;
}

const ir::Value* Selector::withoutNots(const Value* condition, bool& isInverted) const {
  while (isComplement(condition) && absorbs(condition)) {
    isInverted = !isInverted;
    condition = condition->operand(0);
  }
  return condition;
}

Condition Selector::setFlags(const Value* condition) {
  bool isInverted = false;
  condition = withoutNots(condition, isInverted);
  Condition result = Condition::Ne;
  if (!isRedone(condition)) {
    compare(4, reg(condition), 0);
  } else if (condition->is(Op::ICmp)) {
    result = compareIntegers(comparisonOf(*condition));
  } else {
    result = involvesWideFloat(*condition) ? compareWideFloats(*condition) : compareFloats(*condition);
  }
  return isInverted ? inverted(result) : result;
}

/// Such a comparison needs no register, because each user redoes it and reads the flags.
bool Selector::isOnlyTested(const Value& compare) const {
  if (!isCompare(compare.op) || compare.type.isVector()) return false;
  if (involvesWideFloat(compare) && !compare.hasOneUse()) return false;
  for (const ir::Use* use : compare.uses()) {
    const Value* user = use->user;
    bool isTest = user->is(Op::Branch) || (user->is(Op::Select) && use->index() == 0 && !user->type.isVector());
    if (!isTest || !isNear(&compare, *user->block)) return false;
  }
  return true;
}

Instruction* Selector::emitBranch(const Value* condition, Block* ifTrue, Block* ifFalse) {
  return branchIf(setFlags(condition), ifTrue, ifFalse);
}

void Selector::selectBranch(const Value& branch) {
  Block* ifTrue = blockFor(branch.successor(0));
  Block* ifFalse = blockFor(branch.successor(1));
  if (ifTrue == ifFalse) {
    builder.jump(ifTrue);
    return;
  }
  Instruction* instruction = emitBranch(branch.operand(0), ifTrue, ifFalse);
  if (optimise) instruction->takenPercent = estimateTakenPercent(branch);
}

/// Values are seldom equal, and seldom negative.
double Selector::oddsFromComparison(const Value& condition) {
  if (!condition.is(Op::ICmp)) return 1;
  Comparison comparison = comparisonOf(condition);
  bool isAgainstZero = comparison.right == nullptr;
  switch (comparison.condition) {
    case Condition::Eq: return equalOdds;
    case Condition::Ne: return 1 / equalOdds;
    case Condition::Lt:
    case Condition::Le: return isAgainstZero ? negativeOdds : 1;
    case Condition::Gt:
    case Condition::Ge: return isAgainstZero ? 1 / negativeOdds : 1;
    default: return 1;
  }
}

/// A path that leads into a loop is usually taken, and one that begins with a call is not.
double Selector::weightOfSuccessor(const ir::Block* to) const {
  if (to->onlyPredecessor() != block_) return 1;
  const ir::Block* next = to->successors().size() == 1 ? to->successors()[0] : to;
  bool entersLoop = std::max(cycles_->depth(to->id), cycles_->depth(next->id)) > cycles_->depth(block_->id);
  if (entersLoop) return entersLoopOdds;
  return opensWithCall(to) ? callsOdds : 1;
}

/// Leaving a loop is not judged here: the frequency analysis makes that unlikely.
unsigned Selector::estimateTakenPercent(const Value& branch) const {
  if (branch.hint != ir::Hint::None) return branch.hint == ir::Hint::Likely ? 99 : 1;
  support::CycleId cycle = cycles_->innermost(block_->id);
  auto staysInLoop = [&](const ir::Block* to) { return cycle == support::noCycle || cycles_->contains(cycle, to->id); };
  if (!std::ranges::all_of(branch.successors(), staysInLoop)) return 50;

  double odds = oddsFromComparison(*branch.operand(0));
  odds *= weightOfSuccessor(branch.successor(0)) / weightOfSuccessor(branch.successor(1));
  return std::clamp(std::lround(100 * odds / (1 + odds)), 1L, 99L);
}

}  // namespace backend
