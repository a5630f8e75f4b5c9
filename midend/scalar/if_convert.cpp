#include "midend/scalar/if_convert.h"

#include <algorithm>

#include "midend/analysis/cost.h"
#include "midend/analysis/loops.h"
#include "midend/analysis/purity.h"
#include "midend/analysis/range_arithmetic.h"
#include "midend/context.h"
#include "midend/utils/cfg.h"
#include "midend/utils/emit.h"

namespace midend {
namespace {

using namespace ir;

/// For both arms and the selects together.
constexpr unsigned maxSpeculatedCost = 7;
/// The same for a test of a value's low bits, which a branch predictor gets wrong half the time.
constexpr unsigned maxCostForCoinToss = 14;
/// The same where the select will be a branch after all.
constexpr unsigned maxCostWithoutSelect = 1;
constexpr unsigned maxSecondTestCost = 2;
constexpr unsigned floatSelectCost = 2;
constexpr unsigned tooCostly = 1000;

unsigned speculationCost(const Block* arm) {
  unsigned cost = 0;
  for (const Value* instruction : LinkedRange(arm->first(), arm->terminator())) {
    cost += costOf(instruction);
    if (!isSafeToSpeculate(instruction) || cost > maxCostForCoinToss) return tooCostly;
  }
  return cost;
}

/// The cost of telling two edges into `join` apart by selects.
unsigned selectCost(const Block* join, const Block* first, const Block* second) {
  unsigned cost = 0;
  for (const Value* phi : join->phis()) {
    if (phi->type.isVector()) return tooCostly;
    if (phi->incomingFrom(first) != phi->incomingFrom(second)) cost += phi->type.isFloat() ? floatSelectCost : 1;
  }
  return cost;
}

bool looksLikeCoinToss(const Value* condition) {
  if (!condition->is(Op::ICmp) || !isEquality(condition->predicate)) return false;
  const Value* left = condition->operand(0);
  if ((!left->is(Op::And) && !left->is(Op::SRem)) || !left->operand(1)->isConstant()) return false;
  int64_t constant = left->operand(1)->bits();
  // A counter's parity alternates, which is easy to predict.
  bool isParity = left->is(Op::SRem) ? constant == 2 : (constant & fullRange(left->type).max) == 1;
  const Value* tested = left->operand(0);
  auto countsOn = [&](const Use& use) { return use.value->is(Op::Add) && use.value->operand(0) == tested; };
  return isParity && !(tested->is(Op::Phi) && std::ranges::any_of(tested->operandUses(), countsOn));
}

/// Whether the value is computed from one of the block's phis, in this iteration or the one before.
bool comesFromPhiOf(const Block* join, const Value* value, unsigned depth) {
  constexpr unsigned maxDepth = 5;
  if (value->is(Op::Phi) && value->block == join) return true;
  if (depth == maxDepth || !(isPure(value) || value->is(Op::Phi)) || value->operandCount() > 2) return false;
  return std::ranges::any_of(value->operandUses(),
                             [&](const Use& use) { return comesFromPhiOf(join, use.value, depth + 1); });
}

/// `if (*p == C) p++` in a scanning loop. A select would make each load wait for the one before, and the branch is easy
/// to predict.
bool steersOwnLoad(const Value* condition, const Block* join) {
  if (!condition->is(Op::ICmp) || !isEquality(condition->predicate) || !condition->operand(1)->isConstant()) {
    return false;
  }
  const Value* tested = condition->operand(0);
  if (isExtension(tested->op)) tested = tested->operand(0);
  return tested->is(Op::Load) && comesFromPhiOf(join, tested->operand(0), 0);
}

bool isShort(const Block* block) {
  const Value* instruction = block->first();
  for (unsigned i = 0; instruction && i < 2 * maxSpeculatedCost; ++i) instruction = instruction->next;
  return instruction == nullptr;
}

bool returnsOneValue(const Block* block) {
  return block->terminator()->is(Op::Return) && block->terminator()->operandCount() == 1;
}

void hoistBody(const Block* arm, Value* position) {
  for (Value* instruction : LinkedRange(arm->first(), arm->terminator())) instruction->moveBefore(position);
}

void discard(Block* block) {
  for (Block* successor : distinctSuccessors(block)) dropIncoming(successor, block);
  block->terminator()->erase();
}

Value* choose(Builder& builder, Value* condition, Value* ifTrue, Value* ifFalse) {
  return ifTrue == ifFalse ? ifTrue : builder.select(condition, ifTrue, ifFalse);
}

class IfConverter {
 public:
  IfConverter(Function& function, Context& context) : function_(function), context_(context), loops_(function) {}

  bool run() {
    bool changed = false;
    for (size_t id = function_.blocks().size(); id-- > 0;) {
      Block* block = function_.blocks()[id];
      while (isCandidate(block) && convert(block)) changed = true;
    }
    return changed;
  }

 private:
  bool convert(Block* head) {
    return convertDiamond(head) || convertReturns(head) || mergeTests(head, 0) || mergeTests(head, 1);
  }

  bool isCandidate(const Block* block) const {
    const Value* branch = block->terminator();
    if (!branch || !branch->is(Op::Branch) || branch->hint != Hint::None ||
        branch->successor(0) == branch->successor(1)) {
      return false;
    }
    return staysInLoop(block, branch->successor(0)) && staysInLoop(block, branch->successor(1));
  }

  bool staysInLoop(const Block* from, const Block* to) const {
    return to->id > from->id && loops_.loopOf(from) == loops_.loopOf(to);
  }

  static bool isArm(const Block* block) { return block->onlyPredecessor() && block->terminator()->is(Op::Jump); }

  unsigned budgetFor(const Value* branch) const {
    if (!context_.target.hasSelect) return maxCostWithoutSelect;
    return looksLikeCoinToss(branch->operand(0)) ? maxCostForCoinToss : maxSpeculatedCost;
  }

  /// Two arms that each return one value.
  bool convertReturns(Block* head) {
    Value* branch = head->terminator();
    unsigned cost = 1;
    for (const Block* arm : branch->successors()) {
      if (!arm->onlyPredecessor() || !returnsOneValue(arm)) return false;
      cost += speculationCost(arm);
    }
    if (cost > budgetFor(branch)) return false;
    std::array<Value*, 2> results{};
    for (unsigned i = 0; i < 2; ++i) {
      hoistBody(branch->successor(i), branch);
      results[i] = branch->successor(i)->terminator()->operand(0);
    }
    Builder builder(branch);
    Value* result = choose(builder, branch->operand(0), results[0], results[1]);
    builder.returnValues({&result, 1});
    branch->erase();
    context_.count("if-convert.select");
    return true;
  }

  bool convertDiamond(Block* head) {
    Value* branch = head->terminator();
    // An arm that is missing is the edge from the head itself.
    std::array<Block*, 2> arms{};
    std::array<Block*, 2> joins{};
    unsigned cost = 0;
    for (unsigned i = 0; i < 2; ++i) {
      Block* successor = branch->successor(i);
      arms[i] = isArm(successor) ? successor : head;
      joins[i] = isArm(successor) ? successor->successors()[0] : successor;
      if (arms[i] != head) cost += speculationCost(arms[i]);
    }
    Block* join = joins[0];
    if (join != joins[1] || cost + selectCost(join, arms[0], arms[1]) > budgetFor(branch)) return false;
    if (steersOwnLoad(branch->operand(0), join)) return false;

    for (const Block* arm : arms) {
      if (arm != head) hoistBody(arm, branch);
    }
    Builder builder(branch);
    for (Value* phi : join->phis()) {
      Value* chosen = choose(builder, branch->operand(0), phi->incomingFrom(arms[0]), phi->incomingFrom(arms[1]));
      if (arms[0] == head || arms[1] == head) phi->removeIncoming(head);
      phi->addIncoming(chosen, head);
    }
    replaceWithJump(head, join);
    for (Block* arm : arms) {
      if (arm != head) discard(arm);
    }
    // An enclosing branch can then see one arm. A long join is left alone: each diamond above would move it again.
    if (join->onlyPredecessor() && isShort(join)) joinWithSuccessor(head);
    context_.count("if-convert.select");
    return true;
  }

  /// `if (a) if (b) X; else Y; else Y;` becomes `if (a && b) X; else Y;`, and likewise for `||`.
  bool mergeTests(Block* head, unsigned side) {
    Value* branch = head->terminator();
    Block* second = branch->successor(side);
    Block* shared = branch->successor(1 - side);
    if (!second->onlyPredecessor() || !isCandidate(second)) return false;
    const Value* secondBranch = second->terminator();
    unsigned otherSide = secondBranch->successor(0) == shared ? 1 : 0;
    Block* other = secondBranch->successor(otherSide);
    if (secondBranch->successor(1 - otherSide) != shared) return false;
    if (speculationCost(second) + selectCost(shared, head, second) > maxSecondTestCost) return false;
    // Two branches are as quick as one on a combined test; it pays only if that one can then go too.
    bool leadsToSelect = isArm(other) && speculationCost(other) < maxSpeculatedCost &&
                         (other->successors()[0] == shared || shared->predecessors().size() == 2);
    leadsToSelect |= shared->predecessors().size() == 2 && shared->terminator()->is(Op::Jump) &&
                     shared->successors()[0] == other && speculationCost(shared) < maxSpeculatedCost / 2;
    leadsToSelect |= returnsOneValue(other) && other->onlyPredecessor() && returnsOneValue(shared) &&
                     shared->predecessors().size() == 2 &&
                     speculationCost(other) + speculationCost(shared) < maxSpeculatedCost;
    if (!leadsToSelect || !context_.target.hasSelect) return false;

    hoistBody(second, branch);
    Builder builder(branch);
    Value* reachesSecond = side == 0 ? branch->operand(0) : emitNot(builder, branch->operand(0));
    Value* passesSecond = otherSide == 0 ? secondBranch->operand(0) : emitNot(builder, secondBranch->operand(0));
    for (Value* phi : shared->phis()) {
      phi->setOperand(phi->incomingIndex(head),
                      choose(builder, reachesSecond, phi->incomingFrom(second), phi->incomingFrom(head)));
    }
    Value* both = builder.binary(Op::And, reachesSecond, passesSecond);
    copyIncoming(other, second, head);
    discard(second);
    branch->erase();
    builder.moveToEnd(head);
    builder.branch(both, other, shared);
    context_.count("if-convert.tests");
    return true;
  }

  Function& function_;
  Context& context_;
  Loops loops_;
};

}  // namespace

bool convertIfs(Function& function, Context& context) {
  return function.blocks().size() > 2 && IfConverter(function, context).run();
}

}  // namespace midend
