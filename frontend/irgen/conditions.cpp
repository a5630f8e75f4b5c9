// Conditions, which become branches without ever being 0 or 1, and the operators that choose.

#include "frontend/ast/ir_equivalents.h"
#include "frontend/constants/constants.h"
#include "frontend/irgen/function_generator.h"
#include "frontend/irgen/pairs.h"

namespace frontend {
namespace {

using ir::Hint;

Hint opposite(Hint hint) {
  if (hint == Hint::None) return hint;
  return hint == Hint::Likely ? Hint::Unlikely : Hint::Likely;
}

bool isExpectation(const Expr& expr) {
  return expr.builtin == Builtin::Expect && expr.arguments[1]->isConstant;
}

/// Looks through the widening of an integer, which keeps its truth.
const Expr& unwidened(const Expr& expr) {
  bool widens =
      expr.kind == ExprKind::Convert && expr.left->type->isInteger() && expr.left->type->size() <= expr.type->size();
  return widens ? *expr.left : expr;
}

}  // namespace

void FunctionGenerator::branchOn(const Expr& condition, ir::Block* ifTrue, ir::Block* ifFalse, Hint hint) {
  if (condition.isConstant) {
    locate(condition.position);
    builder_.jump(isTrue(condition) ? ifTrue : ifFalse);
  } else if (condition.op == Operator::Not) {
    branchOn(*condition.left, ifFalse, ifTrue, opposite(hint));  // NOLINT(readability-suspicious-call-argument)
  } else if (isExpectation(condition)) {
    branchOn(unwidened(*condition.arguments[0]), ifTrue, ifFalse,
             isTrue(*condition.arguments[1]) ? Hint::Likely : Hint::Unlikely);
  } else if (condition.kind == ExprKind::Logical) {
    ir::Block* right = function_.createBlock();
    bool isAnd = condition.op == Operator::And;
    // That `a && b` is unlikely says nothing about `a`.
    bool holdsForLeft = hint == (isAnd ? Hint::Likely : Hint::Unlikely);
    branchOn(*condition.left, isAnd ? right : ifTrue, isAnd ? ifFalse : right, holdsForLeft ? hint : Hint::None);
    builder_.moveToEnd(right);
    branchOn(*condition.right, ifTrue, ifFalse, hint);
  } else {
    builder_.branch(truth(condition), ifTrue, ifFalse, hint);
  }
}

/// The condition as an i1.
ir::Value* FunctionGenerator::truth(const Expr& condition) {
  if (condition.op == Operator::Not) {
    Operand inner = operand(*condition.left);
    locate(condition.position);
    if (!isSimple(inner.type)) return builder_.binaryWith(ir::Op::Xor, isNonZero(emit_, inner), 1);
    return builder_.compare(ir::Predicate::Eq, inner.value, constant(inner.value->type, 0));
  }
  if (!isComparison(condition.op)) return isNonZero(emit_, operand(condition));
  Operand left = operand(*condition.left);
  Operand right = operand(*condition.right);
  locate(condition.position);
  return compareScalars(emit_, condition.op, left, right);
}

ir::Value* FunctionGenerator::logical(const Expr& expr) {
  bool isAnd = expr.op == Operator::And;
  ir::Block* right = function_.createBlock();
  ir::Block* decided = function_.createBlock();
  ir::Block* after = function_.createBlock();
  branchOn(*expr.left, isAnd ? right : decided, isAnd ? decided : right);
  builder_.moveToEnd(decided);
  builder_.jump(after);

  builder_.moveToEnd(right);
  ir::Value* last = builder_.convert(ir::Op::ZExt, truth(*expr.right), ir::i32);
  ir::Block* lastBlock = builder_.block();
  emit_.continueIn(after);
  ir::Value* result = builder_.phi(ir::i32);
  result->addIncoming(constant(ir::i32, isAnd ? 0 : 1), decided);
  result->addIncoming(last, lastBlock);
  return result;
}

ir::Value* FunctionGenerator::conditional(const Expr& expr) {
  bool isInMemory = !isSimple(expr.type) && !expr.type->isVoid();
  ir::Value* result = isInMemory ? emit_.newTemporary(expr.type) : nullptr;
  std::array arms = {function_.createBlock(), function_.createBlock()};
  ir::Block* after = function_.createBlock();
  branchOn(*expr.condition, arms[0], arms[1]);
  builder_.moveToEnd(after);
  if (isSimple(expr.type)) result = builder_.phi(irType(expr.type));

  for (ir::Block* arm : arms) {
    builder_.moveToEnd(arm);
    ir::Value* chosen = value(arm == arms[0] ? *expr.left : *expr.right);
    if (isInMemory) emit_.write(result, expr.type, chosen);
    if (isSimple(expr.type)) result->addIncoming(chosen, builder_.block());
    builder_.jump(after);
  }
  builder_.moveToEnd(after);
  return result;
}

}  // namespace frontend
