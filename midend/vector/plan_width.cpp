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
constexpr unsigned selectCost = 2;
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
    for (const Reduction& reduction : plan_.reductions) {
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

Obstacle checkTypes(std::span<const Value* const> values) {
  for (const Value* value : values) {
    for (Type type : {value->type, workingType(*value)}) {
      if (type.isWideFloat()) return "it computes with long double";
      if (type == ptr) return "it computes pointers";
    }
    if (value->is(Op::Trunc) && value->type == i1) return "it tests a bit in a way that lanes cannot";
  }
  return nullptr;
}

/// A conversion of a narrow integer counts, since its operand passes through that width.
unsigned narrowestLanes(const Plan& plan, std::span<const Value* const> values) {
  unsigned bits = 64;
  for (const Value* value : values) {
    bits = std::min(bits, plan.forms[value->id].bits);
    if (value->type.bits() > 1) bits = std::min(bits, value->type.bits());
  }
  return bits;
}

bool hasKind(const Plan& plan, Kind kind) {
  return std::ranges::any_of(plan.accesses, [&](const Value* access) { return plan.patterns.at(access).kind == kind; });
}

/// Wide lanes are left to `lane-perm`, which does the same for more loops.
bool shouldMirror(const Plan& plan) {
  auto needsLanes = [&](const Induction& induction) { return plan.needsVector[induction.phi->id]; };
  return plan.laneBits < 32 && hasKind(plan, Kind::Backward) && !hasKind(plan, Kind::Forward) &&
         !hasKind(plan, Kind::Interleaved) && plan.orderedSums.empty() &&
         std::ranges::none_of(plan.inductions, needsLanes);
}

/// Whether `value` is to field `field` of the records what `first` is to their first field.
bool isTwinForField(const Value* first, const Value* value, size_t field, const Plan& plan, unsigned& budget) {
  if (!plan.varies(first) || !plan.varies(value)) return first == value;
  if (budget == 0 || first->is(Op::Phi) || !isSameOperation(first, value)) return false;
  --budget;
  if (first->is(Op::Load)) {
    const std::vector<Value*>& group = plan.patterns.at(first).group;
    return group.size() > field && group[0] == first && group[field] == value;
  }
  return std::ranges::all_of(first->operandUses(), [&](const Use& use) {
    return isTwinForField(use.value, value->operand(use.index()), field, plan, budget);
  });
}

bool treatsFieldsAlike(const Plan& plan, std::span<const Value* const> values) {
  auto isOfOtherWidth = [&](const Value* value) { return plan.forms[value->id].bits != plan.laneBits; };
  if (plan.accesses.empty() || !plan.reductions.empty() || !plan.orderedSums.empty() || plan.isSearch ||
      plan.loop().blocks.size() != 2 || std::ranges::any_of(values, isOfOtherWidth)) {
    return false;
  }
  size_t fields = plan.patterns.at(plan.accesses.back()).group.size();
  unsigned budget = 200;
  return fields > 1 && std::ranges::all_of(plan.accesses, [&](const Value* access) {
           const AccessPattern& pattern = plan.patterns.at(access);
           if (pattern.group.size() != fields) return pattern.kind == Kind::Uniform;
           size_t field = std::ranges::find(pattern.group, access) - pattern.group.begin();
           return access->is(Op::Load) ||
                  isTwinForField(pattern.group[0]->operand(1), access->operand(1), field, plan, budget);
         });
}

bool isConversionSupported(const Value* value, const Plan& plan, const TargetFacts& target) {
  Type from = value->operand(0)->type;
  if (isResizing(value)) return true;
  if (from.bits() == value->type.bits()) return target.canSelect(value->op, plan.vectorOf(from));
  return from.isFloat() == value->type.isFloat() || (value->is(Op::SiToFp) && from == i32) ||
         (value->is(Op::FpToSi) && from == f64);
}

bool isSupported(const Value* value, const Plan& plan, const TargetFacts& target) {
  Op op = value->op;
  LaneForm form = plan.forms[value->id];
  if (isConversion(op)) return isConversionSupported(value, plan, target);
  Type lanes = plan.vectorOf(workingType(*value), form.bits);
  if (op == Op::Phi) {
    auto reduction = std::ranges::find(plan.reductions, value, &Reduction::phi);
    return reduction == plan.reductions.end() || target.canSelect(reduction->op, lanes);
  }
  if (op == Op::Select) return true;
  if (isPlainAccess(value)) {
    Kind kind = plan.patterns.at(value).kind;
    if (kind == Kind::Backward) return plan.isMirrored || form.bits >= 32;
    return kind != Kind::Interleaved || plan.treatsFieldsAlike ||
           target.canSelect(op == Op::Load ? Op::LoadInterleaved : Op::StoreInterleaved, lanes);
  }
  if (value->operand(0)->type == i1) return op == Op::And || op == Op::Or || op == Op::Xor;
  if (isDivision(op)) return canExpandVectorDivision(value, lanes, target);
  if (isShift(op) && !value->operand(1)->isConstant() && !target.shiftsLanesApart(lanes)) return false;
  return target.canSelect(narrowOp(op, form), lanes);
}

/// Whether the target can make the lanes of the counters.
bool supportsInductions(const Plan& plan, const TargetFacts& target) {
  return std::ranges::all_of(plan.inductions, [&](const Induction& induction) {
    bool isUnit = induction.step.isConstant() && magnitude(induction.step.constant()) == 1;
    return !plan.needsVector[induction.phi->id] || isUnit ||
           target.canSelect(Op::Mul, plan.vectorOf(induction.phi->type));
  });
}

struct Costs {
  unsigned scalar = 0;  ///< Of one iteration, doubled so that a conditional block can count for half.
  unsigned vector = 0;  ///< Of one vector's worth of iterations.
};

/// The unpacking or packing that brings an operand to the width of its user.
unsigned costOfResizing(const Value* operand, unsigned bits, const Plan& plan) {
  while (plan.varies(operand) && isResizing(operand)) operand = operand->operand(0);
  if (!plan.varies(operand)) return 0;
  unsigned held = plan.registersFor(plan.forms[operand->id].bits);
  unsigned wanted = plan.registersFor(bits);
  return 2 * (std::max(held, wanted) - std::min(held, wanted));
}

unsigned costOfRegister(const Value* value, const Plan& plan) {
  constexpr unsigned shuffleCost = 2;
  unsigned cost = plan.forms[value->id].bits < value->type.bits() ? costOf(value) : costInLanes(value);
  if (value->is(Op::Store) && plan.isConditional(value->block)) cost += selectCost;
  bool needsNoShuffles = plan.isMirrored || plan.treatsFieldsAlike;
  if (isPlainAccess(value) && plan.patterns.at(value).kind != Kind::Forward && !needsNoShuffles) cost += shuffleCost;
  return cost;
}

Costs estimate(const Plan& plan, std::span<const Value* const> values) {
  Costs costs;
  for (const Value* value : values) {
    unsigned bits = plan.forms[value->id].bits;
    costs.scalar += plan.isConditional(value->block) ? costOf(value) : 2 * costOf(value);
    if (isResizing(value) && value->operand(0)->type != i1) continue;
    costs.vector += costOfRegister(value, plan) * plan.registersFor(bits);
    if (value->is(Op::Phi) && plan.loop().forest->loopOf(value->block)->header != value->block) {
      costs.vector += selectCost * (value->operandCount() - 1) * plan.registersFor(bits);
      costs.scalar += 2 * selectCost;
    }
    for (const Value* operand : value->operands()) {
      if (operand->type != ptr && value->block != plan.loop().header) {
        costs.vector += costOfResizing(operand, bits, plan);
      }
    }
  }
  return costs;
}

}  // namespace

Obstacle planWidth(Plan& plan, LoopAnalyses& analyses, const TargetFacts& target) {
  NeedFinder(plan).run();
  std::vector<const Value*> values = vectorValuesOf(plan);
  if (values.empty()) return "it has no work that lanes could share";
  if (Obstacle obstacle = checkTypes(values)) return obstacle;
  planForms(plan, values, analyses.ranges(), target);
  plan.laneBits = narrowestLanes(plan, values);
  plan.isMirrored = shouldMirror(plan);
  plan.treatsFieldsAlike = treatsFieldsAlike(plan, values);
  uint64_t trips = plan.counted.expectedMaxTrips(analyses.ranges());
  uint64_t fewestLanes = minVectorBytes * 8 / plan.laneBits;
  if (plan.maxIterations < fewestLanes) return "an iteration reads what one just before it wrote";
  if (trips < 2 * fewestLanes) return "it has too few iterations";

  auto isUsable = [&] {
    return plan.lanes <= std::min(trips, plan.maxIterations) && supportsInductions(plan, target) &&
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
  unsigned widest = plan.laneBits;
  for (const Value* value : values) widest = std::max(widest, plan.forms[value->id].bits);
  unsigned mostParts = plan.orderedSums.empty() && !plan.isSearch ? maxParts / plan.registersFor(widest) : 1;
  if (plan.treatsFieldsAlike) mostParts /= plan.patterns.at(plan.accesses.back()).group.size();
  uint64_t parts = std::min<uint64_t>({room, budget / std::max(costs.vector, 1U), mostParts});
  plan.parts = std::max(1U, std::bit_floor(static_cast<unsigned>(parts)));
  return nullptr;
}

}  // namespace midend
