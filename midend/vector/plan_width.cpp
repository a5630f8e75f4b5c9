// Which values need vectors, how wide those can be, and whether the result would be quicker.
#include <algorithm>
#include <bit>

#include "midend/analysis/cost.h"
#include "midend/analysis/purity.h"
#include "midend/lower/expand_division.h"
#include "midend/vector/plan.h"

namespace midend {
namespace {

using namespace ir;
using Kind = AccessPattern::Kind;

constexpr unsigned minVectorBytes = 16;
constexpr unsigned maxParts = 4;
constexpr unsigned minCostOfTerm = 12;
/// The main loop's body is repeated while it stays within this cost.
constexpr unsigned maxInterleavedCost = 56;
constexpr unsigned maxInterleavedNestCost = 240;

/// Marks what the stores, reductions and branches need, and what those need in turn.
class NeedFinder {
 public:
  explicit NeedFinder(Plan& plan) : plan_(plan) {
    plan.needsVector.assign(plan.isUniform.size(), false);
    plan.needsScalar.assign(plan.isUniform.size(), false);
  }

  void run() {
    for (const VectorReduction& reduction : plan_.reductions) {
      needVector(reduction.phi);
      needVector(reduction.phi->incomingFrom(plan_.loop().latch()));
    }
    for (const Value* sum : plan_.orderedSums) needVector(plan_.termOf(sum));
    for (const Value* access : plan_.accesses) {
      if (access->is(Op::Store)) needVector(access);
    }
    for (const Block* block : std::span(plan_.loop().blocks).subspan(1)) {
      if (block->terminator()->is(Op::Branch)) needVector(block->terminator()->operand(0));
    }
  }

 private:
  void needVector(const Value* value) {
    if (!plan_.varies(value)) return needScalar(value);
    if (plan_.needsVector[value->id]) return;
    plan_.needsVector[value->id] = true;
    if (value->block == plan_.loop().header) return;
    for (const Use& use : value->operandUses()) {
      if (!isPlainAccess(value) || use.index() > 0) {
        needVector(use.value);
        continue;
      }
      needScalar(use.value);
      for (const Value* member : plan_.patterns.at(value).group) needVector(member);
    }
  }

  void needScalar(const Value* value) {
    if (!plan_.loop().defines(value) || plan_.needsScalar[value->id]) return;
    plan_.needsScalar[value->id] = true;
    if (value->block == plan_.loop().header) return;
    for (const Value* operand : value->operands()) needScalar(operand);
  }

  Plan& plan_;
};

std::vector<const Value*> vectorValuesOf(const Plan& plan) {
  std::vector<const Value*> values;
  for (const Block* block : plan.loop().blocks) {
    for (const Value* instruction : block->instructions()) {
      if (plan.needsVector[instruction->id]) values.push_back(instruction);
    }
  }
  return values;
}

Obstacle findLaneWidth(Plan& plan, std::span<const Value* const> values) {
  for (const Value* value : values) {
    std::vector<Type> types{value->type};
    if (isCompare(value->op) || isConversion(value->op) || value->is(Op::Store)) {
      types.push_back(value->operand(value->operandCount() - 1)->type);
    }
    for (Type type : types) {
      if (type == i1 || type.isVoid()) continue;
      if (type.isWideFloat()) return "it computes with long double";
      if (type == ptr) return "it computes pointers";
      if (plan.laneBits != 0 && plan.laneBits != type.bits()) return "its values are of different widths";
      plan.laneBits = type.bits();
    }
  }
  return plan.laneBits == 0 ? "it has no work that lanes could share" : nullptr;
}

bool isSupported(const Value* value, const Plan& plan, const TargetFacts& target) {
  Op op = value->op;
  auto has = [&](Op asked, Type type) { return target.canSelect(asked, plan.vectorOf(type)); };
  if (op == Op::Phi) {
    auto reduction = std::ranges::find(plan.reductions, value, &VectorReduction::phi);
    return reduction == plan.reductions.end() || has(reduction->op, value->type);
  }
  if (op == Op::Select) return true;
  if (isPlainAccess(value)) {
    return plan.patterns.at(value).kind != Kind::Interleaved ||
           has(op == Op::Load ? Op::LoadInterleaved : Op::StoreInterleaved, accessType(value));
  }
  Type operand = value->operand(0)->type;
  if (operand == i1) return op == Op::And || op == Op::Or || op == Op::Xor || op == Op::ZExt || op == Op::SExt;
  if (op == Op::Trunc || infoOf(op).result == TypeRule::Word) return false;
  if (isDivision(op)) return canExpandVectorDivision(value, plan.vectorOf(operand), target);
  if (isShift(op) && !value->operand(1)->isConstant() && !target.hasLaneShifts) return false;
  return has(op, operand);
}

/// Whether the target has what the vector loop needs besides the body's own operations: masks, and lanes of counters.
bool supportsScaffolding(const Plan& plan, std::span<const Value* const> values, const TargetFacts& target) {
  auto hasAll = [&](std::initializer_list<Op> ops) {
    return std::ranges::all_of(ops, [&](Op op) { return target.canSelect(op, plan.vectorOf(i1)); });
  };
  bool needsMasks =
      std::ranges::any_of(values, [](const Value* value) { return value->type == i1; }) ||
      std::ranges::any_of(plan.loop().blocks, [&](const Block* block) { return plan.isConditional(block); });
  if (needsMasks && !hasAll({Op::And, Op::Or, Op::Xor})) return false;
  return std::ranges::all_of(plan.inductions, [&](const Induction& induction) {
    bool isUnit = induction.step.isConstant() && magnitude(induction.step.constant()) == 1;
    return !plan.needsVector[induction.phi->id] || (hasAll({Op::Add, Op::Sub}) && (isUnit || hasAll({Op::Mul})));
  });
}

struct Costs {
  unsigned scalar = 0;  ///< Of one iteration, doubled so that a conditional block can count for half.
  unsigned vector = 0;  ///< Of one vector's worth of iterations.
};

Costs estimate(const Plan& plan, std::span<const Value* const> values) {
  constexpr unsigned selectCost = 2;
  constexpr unsigned shuffleCost = 2;
  Costs costs;
  for (const Value* value : values) {
    bool isConditional = plan.isConditional(value->block);
    unsigned cost = costOf(value);
    costs.scalar += isConditional ? cost : 2 * cost;
    costs.vector += isDivision(value->op) ? 2 * cost : cost;
    if (value->is(Op::Phi) && plan.loop().forest->loopOf(value->block)->header != value->block) {
      costs.vector += selectCost * (value->operandCount() - 1);
      costs.scalar += 2 * selectCost;
    }
    if (value->is(Op::Store) && isConditional) costs.vector += selectCost;
    if (isPlainAccess(value) && plan.patterns.at(value).kind != Kind::Forward) costs.vector += shuffleCost;
  }
  return costs;
}

}  // namespace

Obstacle planWidth(Plan& plan, LoopAnalyses& analyses, const TargetFacts& target) {
  NeedFinder(plan).run();
  std::vector<const Value*> values = vectorValuesOf(plan);
  if (Obstacle obstacle = findLaneWidth(plan, values)) return obstacle;
  auto isOtherWidth = [&](const Value* sum) { return sum->type.bits() != plan.laneBits; };
  if (std::ranges::any_of(plan.orderedSums, isOtherWidth)) return "its values are of different widths";
  uint64_t trips = plan.counted.expectedMaxTrips(analyses.ranges());
  uint64_t fewestLanes = minVectorBytes * 8 / plan.laneBits;
  if (plan.maxIterations < fewestLanes) return "an iteration reads what one just before it wrote";
  if (trips < 2 * fewestLanes) return "it has too few iterations";

  auto isUsable = [&] {
    return plan.lanes <= std::min(trips, plan.maxIterations) && supportsScaffolding(plan, values, target) &&
           std::ranges::all_of(values, [&](const Value* value) { return isSupported(value, plan, target); });
  };
  plan.lanes = target.vectorBytes * 8 / plan.laneBits;
  while (plan.lanes >= fewestLanes && !isUsable()) plan.lanes /= 2;
  if (plan.lanes < fewestLanes) return "the target has no vector form of one of its operations";

  Costs costs = estimate(plan, values);
  // A chain of additions takes as long either way, so only terms that take longer still gain anything.
  if (costs.scalar < 2 * minCostOfTerm * plan.orderedSums.size()) {
    return "it adds floats, whose order must be kept, and has too little other work";
  }
  if (2 * costs.vector >= costs.scalar * plan.lanes) return "the vector code would be no quicker";
  unsigned budget = plan.loop().isInnermost() ? maxInterleavedCost : maxInterleavedNestCost;
  uint64_t room = std::min(trips / 2, plan.maxIterations) / plan.lanes;
  uint64_t parts = std::min<uint64_t>({room, budget / costs.vector, plan.orderedSums.empty() ? maxParts : 1});
  plan.parts = std::max(1U, std::bit_floor(static_cast<unsigned>(parts)));
  return nullptr;
}

}  // namespace midend
