// Selects comparisons, branches and switches.
#include <algorithm>
#include <array>
#include <cmath>

#include "backend/select/selector.h"

namespace backend {
namespace {

using ir::Op;

constexpr size_t minJumpTableCases = 5;
constexpr uint64_t maxEntriesPerCase = 8;
constexpr size_t maxLinearCases = 3;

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

Selector::Comparison Selector::comparisonOf(const Value& compare) {
  constexpr std::array<Condition, 10> conditions = {
      Condition::Eq, Condition::Ne,    Condition::Lt,      Condition::Le,    Condition::Gt,
      Condition::Ge, Condition::Below, Condition::BelowEq, Condition::Above, Condition::AboveEq};
  bool swaps = compare.operand(0)->isConstant();
  ir::Predicate predicate = swaps ? ir::swapped(compare.predicate) : compare.predicate;
  Comparison result{conditions[static_cast<size_t>(predicate)], compare.operand(swaps ? 1 : 0),
                    compare.operand(swaps ? 0 : 1)};
  if (!result.right->isConstant()) return result;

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
    if (test.condition == result.condition && test.constant == result.right->number)
      return {test.againstZero, result.left, nullptr};
  }
  if (result.right->number == 0) result.right = nullptr;
  return result;
}

Condition Selector::compareIntegers(const Comparison& comparison) {
  auto [condition, left, right] = comparison;
  Shape shape = shapeOf(left->type);
  if (right == nullptr && isEquality(condition) && absorbs(left, Op::And) && left->type.bits() >= 32) {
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
    int64_t bits = keepsSign ? right->number : right->number & ((int64_t{1} << right->type.bits()) - 1);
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
  builder.emit(op::Cmp, shape, {first, second});
  return condition;
}

const ir::Value* Selector::withoutNots(const Value* condition, bool& isInverted) const {
  while (absorbs(condition, Op::Xor) && condition->operand(1)->isConstant(-1)) {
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
    builder.emit(op::Cmp, 4, {reg(condition), 0});
  } else if (condition->is(Op::ICmp)) {
    result = compareIntegers(comparisonOf(*condition));
  } else {
    result = compareFloats(*condition);
  }
  return isInverted ? inverted(result) : result;
}

/// Such a comparison needs no register, because each user redoes it and reads the flags.
bool Selector::isOnlyTested(const Value& compare) const {
  if (!isCompare(compare.op) || compare.type.isVector()) return false;
  for (const ir::Use* use : compare.uses()) {
    const Value* user = use->user;
    bool isTest = user->is(Op::Branch) || (user->is(Op::Select) && use->index() == 0 && !user->type.isVector());
    if (!isTest || !isNear(&compare, *user->block)) return false;
  }
  return true;
}

Instruction* Selector::emitBranch(const Value* condition, Block* ifTrue, Block* ifFalse) {
  return builder.branch(setFlags(condition), ifTrue, ifFalse);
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

/// Leaving a loop is not judged here: the frequency analysis makes that unlikely.
unsigned Selector::estimateTakenPercent(const Value& branch) const {
  if (branch.hint != ir::Hint::None) return branch.hint == ir::Hint::Likely ? 99 : 1;
  support::CycleId cycle = cycles_->innermost(block_->id);
  auto staysInLoop = [&](const ir::Block* to) { return cycle == support::noCycle || cycles_->contains(cycle, to->id); };
  if (!std::ranges::all_of(branch.successors(), staysInLoop)) return 50;

  double odds = 1;
  if (branch.operand(0)->is(Op::ICmp)) {
    Comparison comparison = comparisonOf(*branch.operand(0));
    if (comparison.condition == Condition::Eq) odds *= equalOdds;
    if (comparison.condition == Condition::Ne) odds /= equalOdds;
    if (comparison.right == nullptr && readsOverflow(comparison.condition)) {
      bool expectsNegative = comparison.condition == Condition::Lt || comparison.condition == Condition::Le;
      odds *= expectsNegative ? negativeOdds : 1 / negativeOdds;
    }
  }
  auto weightOf = [&](const ir::Block* to) {
    const ir::Block* next = to->successors().size() == 1 ? to->successors()[0] : to;
    bool entersLoop = std::max(cycles_->depth(to->id), cycles_->depth(next->id)) > cycles_->depth(block_->id);
    if (entersLoop && to->onlyPredecessor() == block_) return entersLoopOdds;
    return to->onlyPredecessor() == block_ && opensWithCall(to) ? callsOdds : 1;
  };
  odds *= weightOf(branch.successor(0)) / weightOf(branch.successor(1));
  return std::clamp(std::lround(100 * odds / (1 + odds)), 1L, 99L);
}

void Selector::selectSwitch(const Value& value) {
  std::vector<Case> cases;
  for (unsigned index = 0; index < value.caseCount(); ++index) {
    cases.push_back({value.caseValue(index), blockFor(value.successor(index + 1))});
  }
  std::ranges::sort(cases, {}, &Case::value);
  emitCases(reg(value.operand(0)), shapeOf(value.operand(0)->type), cases, blockFor(value.successor(0)));
}

/// A table where the cases are dense, a few comparisons in a row where they are few, and otherwise a binary search.
void Selector::emitCases(Reg value, Shape shape, std::span<const Case> cases, Block* otherwise) {
  if (cases.empty()) {
    builder.jump(otherwise);
    return;
  }
  uint64_t range = static_cast<uint64_t>(cases.back().value) - static_cast<uint64_t>(cases.front().value);
  if (cases.size() >= minJumpTableCases && range < cases.size() * maxEntriesPerCase) {
    emitJumpTable(value, shape, cases, otherwise);
    return;
  }
  if (cases.size() <= maxLinearCases) {
    builder.emit(op::Cmp, shape, {value, immediateOrReg(op::Cmp, shape, cases[0].value)});
    Block* rest = cases.size() == 1 ? otherwise : function.newBlock();
    builder.branch(Condition::Eq, cases[0].to, rest)->takenPercent = 100 / (cases.size() + 1);
    if (cases.size() == 1) return;
    continueIn(rest);
    emitCases(value, shape, cases.subspan(1), otherwise);
    return;
  }
  size_t middle = cases.size() / 2;
  Block* lower = function.newBlock();
  Block* upper = function.newBlock();
  builder.emit(op::Cmp, shape, {value, immediateOrReg(op::Cmp, shape, cases[middle].value)});
  builder.branch(Condition::Lt, lower, upper);
  continueIn(lower);
  emitCases(value, shape, cases.first(middle), otherwise);
  continueIn(upper);
  emitCases(value, shape, cases.subspan(middle), otherwise);
}

void Selector::emitJumpTable(Reg value, Shape shape, std::span<const Case> cases, Block* otherwise) {
  int64_t first = cases.front().value;
  Reg index = first == 0 ? value : binary(op::Sub, shape, value, first);
  builder.emit(op::Cmp, shape, {index, immediateOrReg(op::Cmp, shape, cases.back().value - first)});
  Block* inRange = function.newBlock();
  builder.branch(Condition::BelowEq, inRange, otherwise)->takenPercent =
      100 - 100 / std::min<size_t>(cases.size() + 1, 100);
  continueIn(inRange);
  if (shape.bytes == 4) index = builder.compute(op::Zext32, 8, {index});

  Instruction* jump = builder.emit(op::JumpTable, 8, {index, cases.front().to});
  for (size_t next = 1; next < cases.size(); ++next) {
    size_t gap = cases[next].value - cases[next - 1].value - 1;
    jump->operands.insert(jump->operands.end(), gap, Operand::target(otherwise));
    jump->operands.push_back(Operand::target(cases[next].to));
  }
  for (Reg scratch : target.jumpTableScratch) {
    jump->addFixedDef(scratch, 8);
    jump->operands.back().isEarly = true;
  }
}

}  // namespace backend
