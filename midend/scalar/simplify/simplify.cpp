#include "midend/scalar/simplify/simplify.h"

#include "midend/analysis/purity.h"
#include "midend/analysis/value_table.h"
#include "midend/context.h"
#include "midend/scalar/simplify/rules.h"
#include "midend/utils/folding.h"

namespace midend {
namespace {

using namespace ir;

Value* simplifyBranch(Value* branch) {
  if (!isNot(branch->operand(0))) return nullptr;
  Block* ifTrue = branch->successor(0);
  Block* ifFalse = branch->successor(1);
  branch->setOperand(0, branch->operand(0)->operand(0));
  branch->setSuccessor(0, ifFalse);
  branch->setSuccessor(1, ifTrue);
  if (branch->hint != Hint::None) branch->hint = branch->hint == Hint::Likely ? Hint::Unlikely : Hint::Likely;
  return branch;
}

Value* simplifyVectorOperation(Value* instruction, Builder& builder) {
  Value* operand = instruction->operand(0);
  if (operand->isConstant()) return builder.constant(instruction->type, operand->bits());
  return operand->is(Op::Splat) ? operand : nullptr;
}

Value* applyRules(Value* instruction) {
  Builder builder(instruction);
  Op op = instruction->op;
  if (isBinary(op)) return simplifyBinary(instruction, builder);
  if (isUnary(op)) return simplifyUnary(instruction, builder);
  if (isConversion(op)) return simplifyConversion(instruction, builder);
  if (isCompare(op)) return simplifyCompare(instruction, builder);
  switch (op) {
    case Op::Select: return simplifySelect(instruction, builder);
    case Op::Phi: return simplifyPhi(instruction, builder);
    case Op::Address: return simplifyAddress(instruction, builder);
    case Op::Load: return simplifyLoad(instruction, builder);
    case Op::Call: return simplifyLibraryCall(instruction, builder);
    case Op::Branch: return simplifyBranch(instruction);
    case Op::Splat:
    case Op::Reverse: return simplifyVectorOperation(instruction, builder);
    default: return nullptr;
  }
}

class Simplifier {
 public:
  Simplifier(Function& function, Context& context) : function_(function), context_(context), isQueued_(function) {}

  bool run() {
    for (const Block* block : function_.blocks()) {
      for (Value* instruction : block->instructions()) enqueue(instruction);
    }
    // The list grows while it is read.
    for (size_t done = 0; done < worklist_.size();) {
      Value* instruction = worklist_[done++];
      isQueued_[instruction] = 0;
      if (!instruction->isErased()) visit(instruction);
    }
    return changed_;
  }

 private:
  void enqueue(Value* value) {
    if (!value->block || isQueued_[value]) return;
    isQueued_[value] = 1;
    worklist_.push_back(value);
  }

  void enqueueOperands(const Value* instruction) {
    for (Value* operand : instruction->operands()) enqueue(operand);
  }

  /// Queues what a rule has built.
  void enqueueNew(Value* value, uint32_t firstNewId) {
    if (value->id < firstNewId || !value->block || isQueued_[value]) return;
    for (Value* operand : value->operands()) enqueueNew(operand, firstNewId);
    enqueue(value);
  }

  void erase(Value* instruction) {
    enqueueOperands(instruction);
    instruction->erase();
    changed_ = true;
  }

  void visit(Value* instruction) {
    if (!instruction->isUsed() && !hasSideEffects(instruction)) return erase(instruction);
    uint32_t firstNewId = function_.valueCount();
    Value* oldCondition = instruction->is(Op::Branch) ? instruction->operand(0) : nullptr;
    Value* replacement = foldConstants(instruction);
    bool isConstant = replacement != nullptr;
    if (!replacement) replacement = applyRules(instruction);
    if (!replacement) return;

    context_.count(isConstant ? "simplify.constant" : "simplify.algebra");
    changed_ = true;
    enqueueNew(replacement, firstNewId);
    if (oldCondition) enqueue(oldCondition);
    for (const Use* use : instruction->uses()) enqueue(use->user);
    if (replacement == instruction) return enqueue(instruction);
    instruction->replaceAllUsesWith(replacement);
    erase(instruction);
  }

  Function& function_;
  Context& context_;
  std::vector<Value*> worklist_;
  ValueTable<uint8_t> isQueued_;
  bool changed_ = false;
};

}  // namespace

bool simplifyInstructions(Function& function, Context& context) {
  return Simplifier(function, context).run();
}

}  // namespace midend
