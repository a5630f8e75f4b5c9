#include "midend/analysis/conditions.h"

#include "midend/analysis/range_arithmetic.h"

namespace midend {
namespace {

using namespace ir;

constexpr unsigned maxLogicDepth = 3;

void appendConditions(const Value* test, bool outcome, unsigned depth, std::vector<Condition>& conditions) {
  if (test->is(Op::ICmp)) {
    conditions.push_back(outcome ? conditionOf(test) : conditionOf(test).negated());
  } else if (test->is(outcome ? Op::And : Op::Or) && depth < maxLogicDepth) {
    for (const Value* part : test->operands()) appendConditions(part, outcome, depth + 1, conditions);
  }
}

/// The orderings of two values that satisfy a predicate, as a set.
unsigned orderingsOf(Predicate predicate) {
  constexpr unsigned less = 1;
  constexpr unsigned equal = 2;
  constexpr unsigned greater = 4;
  switch (predicate) {
    case Predicate::Eq: return equal;
    case Predicate::Ne: return less | greater;
    case Predicate::Lt:
    case Predicate::ULt: return less;
    case Predicate::Le:
    case Predicate::ULe: return less | equal;
    case Predicate::Gt:
    case Predicate::UGt: return greater;
    default: return greater | equal;
  }
}

bool contradict(Condition a, Condition b) {
  if (a.right == b.right) {
    bool sameOrder =
        isEquality(a.predicate) || isEquality(b.predicate) || isUnsigned(a.predicate) == isUnsigned(b.predicate);
    if (sameOrder) return (orderingsOf(a.predicate) & orderingsOf(b.predicate)) == 0;
  }
  if (!a.right->isConstant() || !b.right->isConstant()) return false;
  Type type = a.left->type;
  Range range = fullRange(type);
  for (const Condition& condition : {a, b, a}) {
    range = constrain(range, condition.predicate, {condition.right->bits(), condition.right->bits()}, type);
  }
  return range.isEmpty();
}

}  // namespace

void appendEdgeConditions(const Block* from, const Block* to, std::vector<Condition>& conditions) {
  const Value* branch = from->terminator();
  if (!branch->is(Op::Branch) || branch->successor(0) == branch->successor(1)) return;
  appendConditions(branch->operand(0), branch->successor(0) == to, 0, conditions);
}

std::optional<bool> implies(Condition known, Condition asked) {
  if (known.left != asked.left) known = known.mirrored();
  if (known.left != asked.left) return std::nullopt;
  if (contradict(known, asked)) return false;
  if (contradict(known, asked.negated())) return true;
  return std::nullopt;
}

DominatingConditions::DominatingConditions(const Function& function, const Dominators& dominators)
    : nearest_(function.blocks().size(), none), isCompared_(function) {
  for (const Block* block : function.blocks()) {
    const Block* parent = dominators.parent(block);
    if (!parent) continue;
    uint32_t nearest = nearest_[parent->id];
    if (block->onlyPredecessor()) appendEdgeConditions(parent, block, conditions_);
    while (above_.size() < conditions_.size()) {
      const Condition& condition = conditions_[above_.size()];
      isCompared_[condition.left] = 1;
      isCompared_[condition.right] = 1;
      above_.push_back(nearest);
      nearest = static_cast<uint32_t>(above_.size() - 1);
    }
    nearest_[block->id] = nearest;
  }
}

}  // namespace midend
