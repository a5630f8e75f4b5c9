#include "midend/scalar/constant_prop.h"

#include <unordered_set>

#include "midend/analysis/value_table.h"
#include "midend/context.h"
#include "midend/utils/folding.h"

namespace midend {
namespace {

using namespace ir;

/// A value's state is null while no run reaches it, then a constant, and at last the value itself: it varies.
class ConstantPropagation {
 public:
  explicit ConstantPropagation(Function& function) : state_(function), isReached_(function.blocks().size()) {
    reach(function.entry());
    while (!blocks_.empty() || !changed_.empty()) {
      if (changed_.empty()) {
        const Block* block = blocks_.back();
        blocks_.pop_back();
        for (Value* instruction : LinkedRange(block->firstNonPhi())) visit(instruction);
      } else {
        const Value* value = changed_.back();
        changed_.pop_back();
        for (const Use* use : value->uses()) visitUse(*use);
      }
    }
  }

  Value* stateOf(Value* value) const { return value->isInstruction() ? state_.get(value) : value; }

 private:
  static uint64_t edgeKey(const Block* from, const Block* to) { return uint64_t{from->id} << 32 | to->id; }

  void reach(const Block* block) {
    if (isReached_[block->id]) return;
    isReached_[block->id] = true;
    blocks_.push_back(block);
  }

  void follow(const Block* from, const Block* to) {
    reach(to);
    if (!to->hasPhis() || !edges_.insert(edgeKey(from, to)).second) return;
    for (Value* phi : to->phis()) {
      if (state_[phi] != phi) lower(phi, stateOf(phi->incomingFrom(from)));
    }
  }

  /// Joins what is known of the value with one more possibility.
  void lower(Value* value, Value* possible) {
    Value*& state = state_[value];
    if (!possible || state == possible || state == value) return;
    state = !state && possible->isConstant() ? possible : value;
    changed_.push_back(value);
  }

  void visitUse(const Use& use) {
    if (!use.user->is(Op::Phi)) {
      if (isReached_[use.user->block->id]) visit(use.user);
    } else if (edges_.contains(edgeKey(use.block(), use.user->block))) {
      lower(use.user, stateOf(use.value));
    }
  }

  void visitTerminator(const Value* terminator) {
    if (terminator->is(Op::Branch) || terminator->is(Op::Switch)) {
      const Value* condition = stateOf(terminator->operand(0));
      if (!condition) return;
      if (condition->isConstant()) return follow(terminator->block, takenSuccessor(terminator, condition));
    }
    for (const Block* successor : terminator->successors()) follow(terminator->block, successor);
  }

  void visitSelect(Value* select) {
    const Value* condition = stateOf(select->operand(0));
    if (!condition) return;
    if (!condition->isConstant(0)) lower(select, stateOf(select->operand(1)));
    if (!condition->isConstant(-1)) lower(select, stateOf(select->operand(2)));
  }

  void visit(Value* instruction) {
    if (isTerminator(instruction->op)) return visitTerminator(instruction);
    if (instruction->is(Op::Select)) return visitSelect(instruction);
    if (!isFoldable(instruction->op)) return lower(instruction, instruction);
    const Value* left = stateOf(instruction->operand(0));
    const Value* right = stateOf(instruction->operand(instruction->operandCount() - 1));
    if (!left || !right) return;
    Value* folded = left->isConstant() && right->isConstant() ? foldConstants(instruction, left, right) : nullptr;
    lower(instruction, folded ? folded : instruction);
  }

  ValueTable<Value*> state_;
  std::vector<bool> isReached_;
  std::unordered_set<uint64_t> edges_;  ///< Those that can be taken, into blocks with phis.
  std::vector<const Block*> blocks_;
  std::vector<const Value*> changed_;
};

}  // namespace

bool propagateConstants(Function& function, Context& context) {
  ConstantPropagation constants(function);
  bool changed = false;
  for (const Block* block : function.blocks()) {
    for (Value* instruction : block->instructions()) {
      Value* state = constants.stateOf(instruction);
      if (!state || !state->isConstant()) continue;
      instruction->replaceWith(state);
      context.count("constant-prop.value");
      changed = true;
    }
  }
  return changed;
}

}  // namespace midend
