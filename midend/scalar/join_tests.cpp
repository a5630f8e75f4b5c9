#include "midend/scalar/join_tests.h"

#include <array>

#include "midend/analysis/loops.h"
#include "midend/analysis/purity.h"
#include "midend/context.h"
#include "midend/utils/cfg.h"
#include "midend/utils/emit.h"
#include "midend/utils/joined_conditions.h"

namespace midend {
namespace {

using namespace ir;

constexpr unsigned maxSecondInstructions = 2;

/// A branch on a comparison, with no hint, between two different blocks.
bool endsWithTest(const Block* block) {
  const Value* branch = block->terminator();
  return branch && branch->is(Op::Branch) && branch->hint == Hint::None && branch->operand(0)->is(Op::ICmp) &&
         branch->successor(0) != branch->successor(1);
}

/// What must hold for the block's branch not to go to `shared`.
Condition conditionToAvoid(const Block* block, const Block* shared) {
  const Value* branch = block->terminator();
  Condition condition = conditionOf(branch->operand(0));
  return branch->successor(0) == shared ? condition.negated() : condition;
}

bool onlyTests(const Block* block) {
  unsigned count = 0;
  for (const Value* instruction : LinkedRange(block->first(), block->terminator())) {
    if (++count > maxSecondInstructions || !isPure(instruction) || !isSafeToSpeculate(instruction)) return false;
  }
  return true;
}

bool phisAgree(const Block* shared, const Block* first, const Block* second) {
  for (const Value* phi : shared->phis()) {
    if (phi->incomingFrom(first) != phi->incomingFrom(second)) return false;
  }
  return true;
}

/// Whether both say that one value is below a bound that the loop does not change.
bool areTwoBounds(Condition first, Condition second, const Loop* loop) {
  bool isBelow = first.predicate == Predicate::Lt || first.predicate == Predicate::ULt;
  return loop && isBelow && first.predicate == second.predicate && first.left == second.left &&
         first.left->type.isScalarInteger() && loop->defines(first.left) && !loop->defines(first.right) &&
         !loop->defines(second.right);
}

bool isLoaded(const Value* value) {
  return (isExtension(value->op) ? value->operand(0) : value)->is(Op::Load);
}

bool joinWithNext(Block* head, unsigned side, const Loops& loops) {
  Value* branch = head->terminator();
  Block* second = branch->successor(side);
  Block* shared = branch->successor(1 - side);
  const Loop* loop = loops.loopOf(head);
  if (!second->onlyPredecessor() || !endsWithTest(second) || loops.loopOf(second) != loop || !onlyTests(second)) {
    return false;
  }
  Value* secondBranch = second->terminator();
  unsigned onward = secondBranch->successor(0) == shared ? 1 : 0;
  Block* other = secondBranch->successor(onward);
  if (secondBranch->successor(1 - onward) != shared) return false;

  Condition a = conditionToAvoid(head, shared);
  Condition b = conditionToAvoid(second, shared);
  bool isBounds = areTwoBounds(a, b, loop) && loop->preheader();
  // Any other change to a loop's own test would hide its counter.
  bool testsCounter = loop && loop->header == head && !isLoaded(a.left);
  if (!isBounds && (!canJoin(a, b) || testsCounter)) return false;
  if (!phisAgree(shared, head, second)) return false;

  for (Value* instruction : LinkedRange(second->first(), secondBranch)) instruction->moveBefore(branch);
  Builder builder(branch);
  if (isBounds) {
    Builder before(loop->preheader()->terminator());
    a.right = emitBinary(before, isUnsigned(a.predicate) ? Op::UMin : Op::SMin, a.right, b.right);
  } else {
    a = emitJoined(builder, a, b);
  }
  std::array oldTests{branch->operand(0), secondBranch->operand(0)};
  branch->setOperand(0, builder.compare(side == 0 ? a.predicate : inverted(a.predicate), a.left, a.right));
  renameIncoming(other, second, head);
  dropIncoming(shared, second);
  secondBranch->erase();
  branch->setSuccessor(side, other);
  for (Value* test : oldTests) eraseIfDead(test);
  return true;
}

}  // namespace

bool joinTests(Function& function, Context& context) {
  if (function.blocks().size() < 3) return false;
  Loops loops(function);
  unsigned joined = 0;
  for (size_t id = function.blocks().size(); id-- > 0;) {
    Block* block = function.blocks()[id];
    while (endsWithTest(block) && (joinWithNext(block, 0, loops) || joinWithNext(block, 1, loops))) ++joined;
  }
  context.count("join-tests.branch", joined);
  return joined > 0;
}

}  // namespace midend
