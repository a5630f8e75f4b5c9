// Selects switches: as jump tables, binary searches and runs of comparisons.

#include <algorithm>

#include "backend/select/selector.h"
#include "midend/analysis/known_bits.h"

namespace backend {
namespace {

constexpr size_t minJumpTableCases = 5;
/// A sparser table would be mostly entries for the default.
constexpr uint64_t maxEntriesPerCase = 8;
/// Up to this many cases are tested one after another.
constexpr size_t maxLinearCases = 3;

}  // namespace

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
    compare(shape, value, immediateOrReg(op::Cmp, shape, cases[0].value));
    Block* rest = cases.size() == 1 ? otherwise : function.newBlock();
    branchIf(Condition::Eq, cases[0].to, rest)->takenPercent = 100 / (cases.size() + 1);
    if (cases.size() == 1) return;
    continueIn(rest);
    emitCases(value, shape, cases.subspan(1), otherwise);
    return;
  }
  size_t middle = cases.size() / 2;
  Block* lower = function.newBlock();
  Block* upper = function.newBlock();
  compare(shape, value, immediateOrReg(op::Cmp, shape, cases[middle].value));
  branchIf(Condition::Lt, lower, upper);
  continueIn(lower);
  emitCases(value, shape, cases.first(middle), otherwise);
  continueIn(upper);
  emitCases(value, shape, cases.subspan(middle), otherwise);
}

void Selector::emitJumpTable(Reg value, Shape shape, std::span<const Case> cases, Block* otherwise) {
  int64_t first = cases.front().value;
  Reg index = first == 0 ? value : binary(op::Sub, shape, value, first);
  bool hasDefault = !optimise || !block_->successors()[0]->first()->is(ir::Op::Unreachable);
  uint64_t largest = zeroExtended(static_cast<int64_t>(~midend::knownZeros(current().operand(0))), shape.bytes);
  bool isInRange = optimise && first == 0 && largest <= static_cast<uint64_t>(cases.back().value);
  if (hasDefault && !isInRange) {
    // After the subtraction, one unsigned comparison tests both ends of the range.
    compare(shape, index, immediateOrReg(op::Cmp, shape, cases.back().value - first));
    Block* inRange = function.newBlock();
    branchIf(Condition::BelowEq, inRange, otherwise)->takenPercent =
        100 - 100 / std::min<size_t>(cases.size() + 1, 100);
    continueIn(inRange);
  }
  if (shape.bytes == 4) {
    index = builder.compute(target.facts.keepsWordsSignExtended ? op::Sext32 : op::Zext32, 8, {index});
  }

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
