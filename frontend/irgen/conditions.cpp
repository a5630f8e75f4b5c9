// Conditions, which become branches without ever being 0 or 1, and the operators that choose.

#include "frontend/ast/constants.h"
#include "frontend/ast/ir_equivalents.h"
#include "frontend/irgen/function_generator.h"

namespace frontend {

void FunctionGenerator::branchOn(const Expr& condition, ir::Block* ifTrue, ir::Block* ifFalse) {
  if (condition.isConstant) {
    locate(condition.position);
    builder_.jump(isTrue(condition) ? ifTrue : ifFalse);
  } else if (condition.op == Operator::Not) {
    branchOn(*condition.left, ifFalse, ifTrue);  // NOLINT(readability-suspicious-call-argument)
  } else if (condition.kind == ExprKind::Logical) {
    ir::Block* right = function_.createBlock();
    bool isAnd = condition.op == Operator::And;
    branchOn(*condition.left, isAnd ? right : ifTrue, isAnd ? ifFalse : right);
    builder_.moveToEnd(right);
    branchOn(*condition.right, ifTrue, ifFalse);
  } else {
    builder_.branch(truth(condition), ifTrue, ifFalse);
  }
}

/// The condition as an i1.
ir::Value* FunctionGenerator::truth(const Expr& condition) {
  if (condition.op == Operator::Not) {
    ir::Value* operand = value(*condition.left);
    locate(condition.position);
    return builder_.compare(ir::Predicate::Eq, operand, constant(operand->type, 0));
  }
  if (!isComparison(condition.op)) return isNonZero(value(condition));
  ir::Value* left = value(*condition.left);
  ir::Value* right = value(*condition.right);
  locate(condition.position);
  return builder_.compare(irPredicate(condition.op, condition.left->type), left, right);
}

ir::Value* FunctionGenerator::isNonZero(ir::Value* scalar) {
  return builder_.compare(ir::Predicate::Ne, scalar, constant(scalar->type, 0));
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
  continueIn(after);
  ir::Value* result = builder_.phi(ir::i32);
  result->addIncoming(constant(ir::i32, isAnd ? 0 : 1), decided);
  result->addIncoming(last, lastBlock);
  return result;
}

ir::Value* FunctionGenerator::conditional(const Expr& expr) {
  std::array arms = {function_.createBlock(), function_.createBlock()};
  ir::Block* after = function_.createBlock();
  branchOn(*expr.condition, arms[0], arms[1]);
  builder_.moveToEnd(after);
  ir::Value* result = nullptr;
  if (expr.type->isScalar()) result = builder_.phi(irType(expr.type));
  if (expr.type->isRecord()) result = newSlot(expr.type);

  for (ir::Block* arm : arms) {
    builder_.moveToEnd(arm);
    ir::Value* chosen = value(arm == arms[0] ? *expr.left : *expr.right);
    if (expr.type->isRecord()) store({result}, expr.type, chosen);
    if (expr.type->isScalar()) result->addIncoming(chosen, builder_.block());
    builder_.jump(after);
  }
  builder_.moveToEnd(after);
  return result;
}

}  // namespace frontend
