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

/// The range of a load from a small constant array.
Range tableRange(const Value* load) {
  const Value* address = load->operand(0);
  const Variable* table = address->is(Op::Address) ? variableOf(address->operand(0)) : nullptr;
  int64_t bytes = load->type.bytes();
  bool isTable = table && table->isConstant && table->hasFinalDefinition() && table->size >= bytes &&
                 table->size <= maxTableBytes && address->offset() % bytes == 0;
  for (unsigned i = 0; isTable && i < address->indexCount(); ++i) isTable = address->dimension(i).stride % bytes == 0;
  if (!isTable || !load->access.isPlain()) return fullRange(load->type);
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
    if (!isRemainder(incoming->op) || !incoming->operand(1)->isConstant()) continue;
    int64_t divisor = incoming->operand(1)->bits();
    if (divisor > grown.max) return {grown.min, divisor - 1};
  }
  return {grown.min, signedMax(phi->type)};
}

}  // namespace

Ranges::Ranges(const Function& function, const Dominators& dominators)
    : conditions_(function, dominators), ranges_(function) {
  for (const Value* parameter : function.parameters()) {
    ranges_[parameter] = function.parameterFacts[parameter->position()].range;
  }
  if (!hasCycle(function)) {
    walk(function, Phase::Growing);
    return;
  }
  // What comes round a back edge is read before it is computed.
  for (const Block* block : function.blocks()) {
    for (const Value* instruction : block->instructions()) {
      if (instruction->type.isScalarInteger()) ranges_[instruction] = emptyRange;
    }
  }
  walk(function, Phase::Growing);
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
      bool isSettled = instruction->is(Op::Load) && phase != Phase::Growing;
      if (!instruction->type.isScalarInteger() || isSettled) continue;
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
  if (value->isConstant()) return {value->bits(), value->bits()};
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
    case Op::Load: return tableRange(instruction);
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

}  // namespace midend
