// How each access lies in memory, and whether doing several iterations at once keeps every dependence.
#include <algorithm>

#include "midend/analysis/evolution.h"
#include "midend/analysis/objects.h"
#include "midend/analysis/purity.h"
#include "midend/vector/plan.h"

namespace midend {
namespace {

using namespace ir;
using Kind = AccessPattern::Kind;

constexpr int64_t maxFields = 4;
constexpr size_t maxChecks = 10;
constexpr unsigned maxAddressDepth = 8;

/// How many values a subscript can take in an array that is a whole slot or variable, or 0 if that is not known.
int64_t lengthOf(const Value* access, unsigned position) {
  const Value* address = access->operand(0);
  int64_t bytes = accessType(access).bytes();
  if (address->offset() != 0 || !haveSameShape(address, bytes, address, bytes)) return 0;
  return position == 0 ? objectSize(address->operand(0)) / address->dimension(0).stride
                       : address->dimension(position).extent;
}

bool touchSameBytes(const Value* a, const Value* b) {
  return a->operand(0) == b->operand(0) && accessType(a).bytes() == accessType(b).bytes();
}

class MemoryPlanner {
 public:
  MemoryPlanner(Plan& plan, LoopAnalyses& analyses) : plan_(plan), analyses_(analyses), loop_(plan.loop()) {}

  Obstacle run() {
    plan_.mayRepeatIterations = plan_.reductions.empty() && plan_.orderedSums.empty();
    for (Value* access : plan_.accesses) {
      if (Obstacle obstacle = findPattern(access)) return obstacle;
    }
    for (Value* access : plan_.accesses) {
      if (Obstacle obstacle = plan_.isSearch ? checkLookingAhead(access) : checkConditional(access)) return obstacle;
    }
    for (size_t i = 0; i < plan_.accesses.size(); ++i) {
      for (size_t j = i; j < plan_.accesses.size(); ++j) {
        if (Obstacle obstacle = checkPair(plan_.accesses[i], plan_.accesses[j])) return obstacle;
      }
    }
    return plan_.overlapChecks.size() + plan_.boundsChecks.size() > maxChecks ? "too many of its arrays may overlap"
                                                                              : nullptr;
  }

 private:
  Obstacle findPattern(Value* access) {
    std::optional<Linear> step = Evolution(loop_, &plan_.isUniform).byteStepOf(access->operand(0));
    if (!step || !step->isConstant()) return "an access does not move by a constant step";
    int64_t bytes = accessType(access).bytes();
    AccessPattern& pattern = plan_.patterns[access];
    pattern.byteStep = step->constant();
    if (!plan_.varies(access->operand(0))) {
      return access->is(Op::Store) ? "every iteration stores to the same place" : nullptr;
    }
    if (step->constant() == bytes || step->constant() == -bytes) {
      pattern.kind = step->constant() > 0 ? Kind::Forward : Kind::Backward;
      return nullptr;
    }
    pattern.kind = Kind::Interleaved;
    int64_t fields = step->constant() / bytes;
    bool isRecord = step->constant() % bytes == 0 && fields >= 2 && fields <= maxFields;
    return isRecord && findGroup(access, fields, pattern.group) ? nullptr : "an access skips over elements";
  }

  /// Finds an access like this one to every field of its record.
  bool findGroup(Value* access, int64_t fields, std::vector<Value*>& group) const {
    int64_t bytes = accessType(access).bytes();
    std::vector<std::pair<int64_t, Value*>> members;
    for (Value* other : plan_.accesses) {
      if (other->op != access->op || other->block != access->block || accessType(other) != accessType(access)) continue;
      if (std::optional<int64_t> distance = constantDistance(access->operand(0), other->operand(0))) {
        members.emplace_back(*distance, other);
      }
    }
    if (std::ssize(members) != fields || plan_.isConditional(access->block)) return false;
    std::ranges::sort(members, {}, &std::pair<int64_t, Value*>::first);
    for (auto [distance, member] : members) {
      if (distance != members[0].first + std::ssize(group) * bytes) return false;
      group.push_back(member);
    }
    return true;
  }

  /// A conditional access is done in every lane: a store puts back what the lanes that skip it hold.
  Obstacle checkConditional(Value* access) {
    if (!plan_.isConditional(access->block)) return nullptr;
    const Loop* around = analyses_.loops.loopOf(access->block);
    auto isCertainTwin = [&](const Value* other) {
      return touchSameBytes(other, access) && analyses_.loops.loopOf(other->block) == around &&
             !plan_.isConditional(other->block);
    };
    auto isCertainStore = [&](const Value* other) { return other->is(Op::Store) && isCertainTwin(other); };
    bool hasCertainTwin = std::ranges::any_of(plan_.accesses, isCertainTwin);
    if (access->is(Op::Store) && !analyses_.alias.toleratesRewrite(access, hasCertainTwin) &&
        std::ranges::none_of(plan_.accesses, isCertainStore)) {
      return "a store runs only in some iterations";
    }
    if (hasCertainTwin || isAlwaysValid(access->operand(0), accessType(access).bytes())) {
      return nullptr;
    }
    if (hasValidSubscripts(access)) return nullptr;
    if (!canCheckBounds(access)) {
      return "an access runs only in some iterations, and might be out of bounds in the others";
    }
    plan_.boundsChecks.push_back(access);
    return nullptr;
  }

  /// A search reads elements that come after the one at which the loop stops.
  Obstacle checkLookingAhead(Value* access) {
    if (access->is(Op::Store)) return "it has more than one way out, and stores";
    if (isAlwaysValid(access->operand(0), accessType(access).bytes())) return nullptr;
    if (!canCheckBounds(access)) return "it may stop early, and its array might end there";
    plan_.boundsChecks.push_back(access);
    return nullptr;
  }

  bool canCheckBounds(const Value* access) const {
    return loop_.isInnermost() && Evolution(loop_).byteStepOf(access->operand(0)) &&
           plan_.patterns.at(access).kind != Kind::Interleaved &&
           objectSize(analyses_.alias.objectOf(access->operand(0))) != 0;
  }

  /// Whether each subscript is in range in every lane: by its own range, or because an access that every lane makes
  /// uses it in a dimension that is no longer.
  bool hasValidSubscripts(const Value* access) const {
    const Value* address = access->operand(0);
    if (!address->is(Op::Address) || address->indexCount() == 0) return false;
    Loop* around = analyses_.loops.loopOf(access->block);
    for (unsigned i = 0; i < address->indexCount(); ++i) {
      const Value* index = address->index(i);
      int64_t length = lengthOf(access, i);
      auto vouches = [&](const Value* other) {
        if (plan_.isConditional(other->block) || analyses_.loops.loopOf(other->block) != around) return false;
        for (unsigned j = 0; other->operand(0)->is(Op::Address) && j < other->operand(0)->indexCount(); ++j) {
          if (other->operand(0)->index(j) == index && lengthOf(other, j) != 0 && lengthOf(other, j) <= length) {
            return true;
          }
        }
        return false;
      };
      // The range of a value that is itself computed under the condition says nothing about the other lanes.
      bool isInRange = (!loop_.defines(index) || !plan_.isConditional(index->block)) &&
                       isWithin(analyses_.ranges().at(index, asCounted(*around)->body), {0, length - 1});
      if (!isInRange && std::ranges::none_of(plan_.accesses, vouches)) return false;
    }
    return true;
  }

  /// Whether the addresses that the access will touch can be computed before the loop.
  bool canCheckAtRunTime(const Value* access) const {
    return loop_.isInnermost() && isKnownBeforeLoop(access->operand(0), 0);
  }

  /// This includes a pointer that each iteration loads from one place, such as that of a row. That load is compared
  /// with the stores like any other.
  bool isKnownBeforeLoop(const Value* value, unsigned depth) const {
    if (!loop_.defines(value) || value->block == loop_.header) return true;
    bool isLoadable = value->is(Op::Load) && !plan_.varies(value) && !plan_.isConditional(value->block);
    if (depth == maxAddressDepth || (!isLoadable && !isSafeToSpeculate(value))) return false;
    return std::ranges::all_of(value->operandUses(),
                               [&](const Use& use) { return isKnownBeforeLoop(use.value, depth + 1); });
  }

  /// The access that stands for a whole record in a check: that of its first field.
  Value* leaderOf(Value* access) const {
    const std::vector<Value*>& group = plan_.patterns.at(access).group;
    return group.empty() ? access : group[0];
  }

  /// Whether the vector loop does the second before the first. It loads a record where its first load stands, and
  /// stores one where its last store does.
  bool areExchanged(Value* first, Value* second) const {
    auto placeOf = [&](Value* access) {
      const std::vector<Value*>& group = plan_.patterns.at(access).group;
      if (group.empty()) return access;
      return access->is(Op::Load) ? std::ranges::min(group, &Value::comesBefore)
                                  : std::ranges::max(group, &Value::comesBefore);
    };
    return first->block == second->block && placeOf(second)->comesBefore(placeOf(first));
  }

  Obstacle checkPair(Value* first, Value* second) {
    if (first->is(Op::Load) && second->is(Op::Load)) return nullptr;
    Distance distance = analyses_.dependences().distance(first, second, plan_.counted, loop_);
    bool isOneWalk = touchSameBytes(first, second) && plan_.varies(first->operand(0));
    if (distance.isUnknown() && isOneWalk && loop_.isInnermost()) distance = {Distance::Kind::Exact, 0};
    if (first->op != second->op && !distance.isNever()) plan_.mayRepeatIterations = false;
    if (!distance.isNever() && areExchanged(first, second)) distance = {};
    // In straight-line code, all lanes of the first access run before any of the second.
    if (loop_.isInnermost() ? distance.isNeverOrForward() : distance.isNeverOrZero()) return nullptr;
    if (!distance.isUnknown()) {
      plan_.maxIterations = std::min(plan_.maxIterations, magnitude(distance.iterations));
      return nullptr;
    }
    if (!canCheckAtRunTime(first) || !canCheckAtRunTime(second)) {
      return "iterations may depend on each other through memory";
    }
    bool hasRecords = leaderOf(first) != first || leaderOf(second) != second;
    first = leaderOf(first);
    second = leaderOf(second);
    if (hasRecords && first->operand(0) == second->operand(0)) {
      return "iterations may depend on each other through memory";
    }
    auto isSameCheck = [&](const OverlapCheck& check) {
      return touchSameBytes(check.first, first) && touchSameBytes(check.second, second);
    };
    if (std::ranges::none_of(plan_.overlapChecks, isSameCheck)) plan_.overlapChecks.push_back({first, second});
    return nullptr;
  }

  Plan& plan_;
  LoopAnalyses& analyses_;
  const Loop& loop_;
};

}  // namespace

Obstacle planMemory(Plan& plan, LoopAnalyses& analyses) {
  std::optional<std::vector<Value*>> accesses = plainAccessesOf(plan.loop());
  if (!accesses) return "it uses memory in a way that cannot be done by lanes";
  plan.accesses = std::move(*accesses);
  return MemoryPlanner(plan, analyses).run();
}

}  // namespace midend
