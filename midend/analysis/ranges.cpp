#include "midend/analysis/ranges.h"

#include <algorithm>

#include "midend/analysis/constant_memory.h"
#include "midend/analysis/loops.h"
#include "midend/analysis/objects.h"
#include "midend/ir/evaluate.h"

namespace midend {
namespace {

using namespace ir;

constexpr unsigned maxWideningWalks = 12;
constexpr int64_t maxTableBytes = 1024;
constexpr unsigned maxProofSteps = 24;
constexpr int64_t unbounded = INT64_MAX;

bool isTracked(const Value* value) {
  return value->type.isInteger() && !value->type.isVector();
}

/// The range of a load from a small constant array.
Range tableRange(const Value* load) {
  const Value* address = load->operand(0);
  const Variable* table = address->is(Op::Address) ? variableOf(address->operand(0)) : nullptr;
  int64_t bytes = load->type.bytes();
  bool isTable = table && table->isConstant && table->hasDefinition && table->size >= bytes &&
                 table->size <= maxTableBytes && address->number % bytes == 0;
  for (unsigned i = 0; isTable && i < address->indexCount(); ++i) isTable = address->dimension(i).stride % bytes == 0;
  if (!isTable || load->isVolatile) return fullRange(load->type);
  Range range = emptyRange;
  for (int64_t offset = 0; offset + bytes <= table->size; offset += bytes) {
    std::optional<int64_t> element = readInitialBits(*table, offset, load->type);
    range = unite(range, element ? Range{*element, *element} : fullRange(load->type));
  }
  return range;
}

Range conversionRange(const Value* conversion, Range operand) {
  Range full = fullRange(conversion->type);
  if (!conversion->is(Op::ZExt) || operand.min >= 0) return isWithin(operand, full) ? operand : full;
  return {0, static_cast<int64_t>(asUnsigned(conversion->operand(0)->type, -1))};
}

Range absoluteRange(Range operand, Type type) {
  if (operand.min == signedMin(type)) return fullRange(type);
  return {std::max<int64_t>(operand.min, 0), std::max(operand.max, -operand.min)};
}

/// Moves each bound of a phi that has grown to where it is likely to stop: at 0 or -1, at the divisor of a remainder
/// that feeds it, or else at the type's limit.
Range widen(const Value* phi, Range old, Range grown) {
  if (old.isEmpty()) return grown;
  if (grown.min < old.min) grown.min = grown.min >= -1 ? std::min<int64_t>(grown.min, 0) : signedMin(phi->type);
  if (grown.max == old.max) return grown;
  for (const Value* incoming : phi->operands()) {
    bool isRemainder = (incoming->is(Op::SRem) || incoming->is(Op::URem)) && incoming->operand(1)->isConstant();
    if (isRemainder && incoming->operand(1)->number > grown.max) return {grown.min, incoming->operand(1)->number - 1};
  }
  return {grown.min, signedMax(phi->type)};
}

int64_t saturatingAdd(int64_t a, int64_t b) {
  int64_t sum = 0;
  return a == unbounded || __builtin_add_overflow(a, b, &sum) ? unbounded : sum;
}

}  // namespace

Ranges::Ranges(const Function& function, const Dominators& dominators)
    : conditions_(function, dominators), ranges_(function) {
  for (const Value* parameter : function.parameters()) {
    ranges_[parameter] = function.parameterFacts[parameter->number].range;
  }
  for (const Block* block : function.blocks()) {
    for (const Value* instruction : block->instructions()) {
      if (isTracked(instruction)) ranges_[instruction] = emptyRange;
    }
  }
  walk(function, Phase::Growing);
  if (!hasCycle(function)) return;
  unsigned walks = 0;
  while (walk(function, ++walks > maxWideningWalks ? Phase::GivingUp : Phase::Widening)) {
  }
  if (walk(function, Phase::Narrowing)) walk(function, Phase::Narrowing);
}

/// Returns whether a phi at the head of a cycle changed.
bool Ranges::walk(const Function& function, Phase phase) {
  bool changed = false;
  for (const Block* block : function.blocks()) {
    bool isHeader = isCycleHeader(block);
    for (const Value* instruction : block->instructions()) {
      if (!isTracked(instruction)) continue;
      Range old = ranges_[instruction];
      Range range = evaluate(instruction);
      if (isHeader && instruction->is(Op::Phi)) {
        if (phase == Phase::Widening) range = widen(instruction, old, unite(old, range));
        if (phase == Phase::GivingUp) range = fullRange(instruction->type);
        if (phase == Phase::Narrowing) range = intersect(old, range);
        changed |= range != old;
      }
      ranges_[instruction] = range;
    }
  }
  return changed;
}

Range Ranges::defined(const Value* value) const {
  if (value->isConstant()) return {value->number, value->number};
  return intersect(ranges_.get(value), fullRange(value->type));
}

Range Ranges::sharpened(const Value* value, const Block* block) const {
  Range range = defined(value);
  if (value->isConstant()) return range;
  conditions_.forEach(value, block, [&](const Condition& condition) {
    range = constrain(range, condition.predicate, defined(condition.right), value->type);
  });
  return range;
}

Range Ranges::evaluatePhi(const Value* phi) const {
  Range range = emptyRange;
  for (unsigned i = 0; i < phi->operandCount(); ++i) {
    Range incoming = sharpened(phi->operand(i), phi->incomingBlock(i));
    edgeConditions_.clear();
    appendEdgeConditions(phi->incomingBlock(i), phi->block, edgeConditions_);
    for (Condition condition : edgeConditions_) {
      if (condition.left != phi->operand(i)) condition = condition.mirrored();
      if (condition.left != phi->operand(i)) continue;
      incoming = constrain(incoming, condition.predicate, defined(condition.right), phi->type);
    }
    range = unite(range, incoming);
  }
  return range;
}

Range Ranges::evaluate(const Value* instruction) const {
  Type type = instruction->type;
  auto operand = [&](unsigned index) { return sharpened(instruction->operand(index), instruction->block); };
  if (isIntegerBinary(instruction->op)) {
    Range left = operand(0);
    Range right = operand(1);
    return left.isEmpty() || right.isEmpty() ? emptyRange : binaryRange(instruction->op, type, left, right);
  }
  switch (instruction->op) {
    case Op::Phi: return evaluatePhi(instruction);
    case Op::Select: return unite(operand(1), operand(2));
    case Op::Abs: return operand(0).isEmpty() ? emptyRange : absoluteRange(operand(0), type);
    case Op::Trunc:
    case Op::SExt:
    case Op::ZExt: return operand(0).isEmpty() ? emptyRange : conversionRange(instruction, operand(0));
    case Op::Load: return ranges_.get(instruction).isEmpty() ? tableRange(instruction) : ranges_.get(instruction);
    case Op::Call: return instruction->calledFunction() ? instruction->calledFunction()->resultRange : fullRange(type);
    default: return fullRange(type);
  }
}

Range Ranges::at(const Value* value, const Block* block) const {
  Range range = sharpened(value, block);
  return range.isEmpty() ? fullRange(value->type) : range;
}

bool Ranges::cannotOverflow(const Value* instruction, const Block* block) const {
  Range left = at(instruction->operand(0), block);
  return exactRange(instruction->op, instruction->type, left, at(instruction->operand(1), block)).has_value();
}

/// Calls `visit(other, offset)` where value <= other + offset if `upper`, and where value >= other + offset if not.
template <typename Visit>
void Ranges::forEachBound(const Value* value, bool upper, const Block* block, Visit visit) const {
  if (value->isConstant() || value->isErased()) return;
  auto isExactStep = [&](const Value* step, const Block* where) {
    return step->is(Op::Add) && step->operand(1)->isConstant() && step->operand(1)->number != INT64_MIN &&
           (cannotOverflow(step, where) || cannotOverflow(step, step->block));
  };
  if (isExactStep(value, block)) visit(value->operand(0), value->operand(1)->number);
  if (value->is(upper ? Op::SMin : Op::SMax)) {
    for (const Value* operand : value->operands()) visit(operand, 0);
  }
  for (unsigned i = 0; value->is(Op::Phi) && value->operandCount() == 2 && i < 2; ++i) {
    const Value* next = value->operand(i);
    const Value* start = value->operand(1 - i);
    bool isCounter = isExactStep(next, value->incomingBlock(i)) && next->operand(0) == value;
    bool startsEarlier = !start->block || start->block->id < value->block->id;
    if (isCounter && startsEarlier && (next->operand(1)->number < 0) == upper) visit(start, 0);
  }
  conditions_.forEach(value, block, [&](const Condition& condition) {
    if (condition.right->isConstant()) return;
    Predicate predicate = upper ? condition.predicate : swapped(condition.predicate);
    if (predicate == Predicate::Lt) visit(condition.right, upper ? -1 : 1);
    if (predicate == Predicate::Le || predicate == Predicate::Eq) visit(condition.right, 0);
  });
}

int64_t Ranges::difference(const Value* a, const Value* b, const Block* block, unsigned& budget) const {
  if (a == b) return 0;
  int64_t best = 0;
  if (__builtin_sub_overflow(at(a, block).max, at(b, block).min, &best)) best = unbounded;
  auto follow = [&](const Value* first, const Value* second, int64_t offset) {
    if (budget > 0) best = std::min(best, saturatingAdd(difference(first, second, block, --budget), offset));
  };
  // Stepping from the later value first leads the two towards a common one.
  if (a->id > b->id) forEachBound(a, true, block, [&](const Value* above, int64_t by) { follow(above, b, by); });
  if (a->id < b->id) forEachBound(b, false, block, [&](const Value* below, int64_t by) { follow(a, below, -by); });
  conditions_.forEach(a, block, [&](const Condition& condition) {
    if (condition.right == b && condition.predicate == Predicate::Lt) best = std::min<int64_t>(best, -1);
    if (condition.right == b && condition.predicate == Predicate::Le) best = std::min<int64_t>(best, 0);
  });
  return best;
}

int64_t Ranges::maxDifference(const Value* a, const Value* b, const Block* block) const {
  unsigned budget = maxProofSteps;
  return difference(a, b, block, budget);
}

std::optional<bool> Ranges::decideByBranches(Condition condition, const Block* block) const {
  std::optional<bool> answer;
  conditions_.forEach(condition.left, block, [&](const Condition& known) {
    if (!answer) answer = implies(known, condition);
  });
  return answer;
}

std::optional<bool> Ranges::decide(Condition condition, const Block* block) const {
  std::optional<bool> answer = decideByBranches(condition, block);
  if (answer || !isTracked(condition.left)) return answer;

  Range left = at(condition.left, block);
  Range right = at(condition.right, block);
  auto isImpossible = [&](Predicate predicate) {
    if (constrain(left, predicate, right, condition.left->type).isEmpty()) return true;
    if (constrain(right, swapped(predicate), left, condition.left->type).isEmpty()) return true;
    if (condition.right->isConstant() || (isUnsigned(predicate) && (left.min < 0 || right.min < 0))) return false;
    auto staysBelow = [&](const Value* a, const Value* b, int64_t limit) {
      return maxDifference(a, b, block) <= limit;
    };
    switch (predicate) {
      case Predicate::Ne: return false;
      case Predicate::Eq:
        return staysBelow(condition.left, condition.right, -1) || staysBelow(condition.right, condition.left, -1);
      case Predicate::Lt:
      case Predicate::ULt: return staysBelow(condition.right, condition.left, 0);
      case Predicate::Le:
      case Predicate::ULe: return staysBelow(condition.right, condition.left, -1);
      case Predicate::Gt:
      case Predicate::UGt: return staysBelow(condition.left, condition.right, 0);
      default: return staysBelow(condition.left, condition.right, -1);
    }
  };
  if (isImpossible(condition.predicate)) return false;
  if (isImpossible(inverted(condition.predicate))) return true;
  return std::nullopt;
}

}  // namespace midend
