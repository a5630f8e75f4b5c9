// A function's body, and its statements.

#include <utility>

#include "frontend/ast/ir_equivalents.h"
#include "frontend/constants/constants.h"
#include "frontend/irgen/assembly.h"
#include "frontend/irgen/function_generator.h"
#include "frontend/irgen/pairs.h"

namespace frontend {
namespace {

/// A range of up to so many cases becomes that many cases of the IR's switch. A longer one is tested by itself.
constexpr UnsignedBits longestListedRange = 256;

}  // namespace

void FunctionGenerator::locate(Position position) {
  builder_.location = owner_.map.locate(position);
  if (owner_.describer) builder_.location.point = owner_.describer->point();
}

void FunctionGenerator::generate() {
  builder_.moveToEnd(function_.createBlock());
  if (owner_.describer) owner_.describer->enterFunction(symbol_, function_);
  locate(symbol_.position);
  shape_ = owner_.shapeOfDefinition(symbol_);
  receiveParameters();
  labels_.resize(symbol_.labels.size());
  // The entry block ends here, so that defineLocal() can add to it.
  if (!labels_.empty()) emit_.continueIn(function_.createBlock());
  if (owner_.describer) owner_.describer->leavePrologue();
  for (const Expr* size : symbol_.preamble) discard(*size);
  statementInScope(*symbol_.body);
  locate(symbol_.body->end);
  returnStatement(nullptr);
  finishComputedGotos();
  if (owner_.describer) owner_.describer->leaveFunction();
  function_.normalize();
}

void FunctionGenerator::statement(const Stmt& stmt) {
  size_t mark = emit_.temporaryMark();
  if (stmt.kind == StmtKind::Block || stmt.kind == StmtKind::For) {
    inScope(stmt, [&] { statementInScope(stmt); });
  } else {
    statementInScope(stmt);
  }
  emit_.endTemporaries(mark);
}

void FunctionGenerator::statementInScope(const Stmt& stmt) {
  if (stmt.kind != StmtKind::Declaration) locate(stmt.position);
  switch (stmt.kind) {
    case StmtKind::Empty:
    case StmtKind::LocalLabels: return;
    case StmtKind::Expression: return discard(*stmt.value);
    case StmtKind::Declaration: return declaration(*stmt.declaration);
    case StmtKind::Block:
      for (const Stmt* item : stmt.items) statement(*item);
      return;
    case StmtKind::If: return ifStatement(stmt);
    case StmtKind::While:
    case StmtKind::DoWhile:
    case StmtKind::For: return loop(stmt);
    case StmtKind::Switch: return switchStatement(stmt);
    case StmtKind::Case:
    case StmtKind::Label:
      emit_.continueIn(labelBlock(*stmt.label));
      if (stmt.body) statement(*stmt.body);
      return;
    case StmtKind::Goto: return gotoStatement(stmt);
    case StmtKind::Break: return jumpAway(breakTo_);
    case StmtKind::Continue: return jumpAway(continueTo_);
    case StmtKind::Return: returnStatement(stmt.value); return emit_.startUnreachable();
    case StmtKind::Assembly: return generateAssembly(*this, stmt);
  }
}

/// A struct is copied out, since it may lie in a variable whose scope ends here.
ir::Value* FunctionGenerator::statementExpression(const Expr& expr) {
  ir::Value* result = expr.type->isRecord() ? emit_.newTemporary(expr.type) : nullptr;
  std::span<Stmt*> items = expr.body->items;
  inScope(*expr.body, [&] {
    bool hasValue = !expr.type->isVoid();
    for (const Stmt* item : items.first(items.size() - hasValue)) statement(*item);
    if (!hasValue) return;
    locate(items.back()->position);
    ir::Value* last = value(*items.back()->value);
    if (result) return emit_.write(result, expr.type, last);
    result = last;
  });
  return result;
}

/// All the arms of an else-if chain meet in one block.
void FunctionGenerator::ifStatement(const Stmt& stmt) {
  ir::Block* after = function_.createBlock();
  const Stmt* arm = &stmt;
  for (; arm && arm->kind == StmtKind::If; arm = arm->otherwise) {
    ir::Block* body = function_.createBlock();
    ir::Block* otherwise = arm->otherwise ? function_.createBlock() : after;
    branchOn(*arm->value, body, otherwise);
    builder_.moveToEnd(body);
    statement(*arm->body);
    builder_.jump(after);
    builder_.moveToEnd(otherwise);
  }
  if (!arm) return;
  statement(*arm);
  emit_.continueIn(after);
}

void FunctionGenerator::loop(const Stmt& stmt) {
  ir::Block* test = function_.createBlock();
  ir::Block* body = function_.createBlock();
  ir::Block* next = stmt.step ? function_.createBlock() : test;
  ir::Block* after = function_.createBlock();
  if (stmt.first) statement(*stmt.first);
  builder_.jump(stmt.kind == StmtKind::DoWhile ? body : test);

  builder_.moveToEnd(test);
  if (stmt.value) {
    branchOn(*stmt.value, body, after);
  } else {
    builder_.jump(body);
  }

  builder_.moveToEnd(body);
  JumpTarget outerBreak = std::exchange(breakTo_, {after, scopeMark()});
  JumpTarget outerContinue = std::exchange(continueTo_, {next, scopeMark()});
  statement(*stmt.body);
  breakTo_ = outerBreak;
  continueTo_ = outerContinue;
  if (stmt.step) {
    emit_.continueIn(next);
    discard(*stmt.step);
  }
  builder_.jump(test);
  builder_.moveToEnd(after);
}

void FunctionGenerator::switchStatement(const Stmt& stmt) {
  ir::Block* after = function_.createBlock();
  Operand tested = operand(*stmt.value);
  std::vector<ir::Block*> successors{after};
  std::vector<int64_t> cases;
  for (const Stmt* label : stmt.items) {
    if (!label->value) {
      successors.front() = labelBlock(*label->label);
      continue;
    }
    UnsignedBits span =
        label->last ? static_cast<UnsignedBits>(integerValue(*label->last)) - integerValue(*label->value) : 0;
    if (span >= longestListedRange || !isSimple(tested.type)) {
      testCaseRange(tested, *label);
      continue;
    }
    for (Bits step = 0; step <= static_cast<Bits>(span); ++step) {
      successors.push_back(labelBlock(*label->label));
      cases.push_back(static_cast<int64_t>(wrapTo(tested.type, label->value->bits + step)));
    }
  }
  if (isSimple(tested.type)) {
    builder_.switchOn(tested.value, successors, cases);
  } else {
    builder_.jump(successors.front());
  }
  emit_.startUnreachable();
  JumpTarget outer = std::exchange(breakTo_, {after, scopeMark()});
  statement(*stmt.body);
  breakTo_ = outer;
  emit_.continueIn(after);
}

void FunctionGenerator::testCaseRange(Operand tested, const Stmt& label) {
  ir::Value* isAbove = compareScalars(emit_, Operator::GreaterEqual, tested, operand(*label.value));
  ir::Value* isBelow =
      compareScalars(emit_, Operator::LessEqual, tested, operand(*(label.last ? label.last : label.value)));
  ir::Block* otherwise = function_.createBlock();
  builder_.branch(builder_.binary(ir::Op::And, isAbove, isBelow), labelBlock(*label.label), otherwise);
  builder_.moveToEnd(otherwise);
}

/// As in gcc, `goto *` runs no cleanups, since it is not known which scopes it leaves.
void FunctionGenerator::gotoStatement(const Stmt& stmt) {
  if (stmt.label) return jumpAway({labelBlock(*stmt.label), scopeMarkAt(stmt.label->position)});
  ir::Value* number = emit_.asInteger(value(*stmt.value));
  if (!computedTarget_) computedTarget_ = ir::Builder(function_.createBlock(), builder_.location).phi(ir::i64);
  computedTarget_->addIncoming(number, builder_.block());
  builder_.jump(computedTarget_->block);
  emit_.startUnreachable();
}

/// One switch serves every `goto *`, which keeps the edges linear in the labels and the jumps.
void FunctionGenerator::finishComputedGotos() {
  if (!computedTarget_) return;
  emit_.startUnreachable();
  std::vector<ir::Block*> successors{builder_.block()};
  builder_.unreachable();
  std::vector<int64_t> numbers;
  for (const JumpLabel* label : symbol_.labels) {
    if (!label->isAddressTaken || !labels_[label->id]) continue;
    successors.push_back(labels_[label->id]);
    numbers.push_back(label->id + 1);
  }
  builder_.moveToEnd(computedTarget_->block);
  builder_.switchOn(computedTarget_, successors, numbers);
}

ir::Block* FunctionGenerator::labelBlock(const JumpLabel& label) {
  ir::Block*& block = labels_[label.id];
  if (!block) block = function_.createBlock();
  return block;
}

void FunctionGenerator::jumpAway(const JumpTarget& target) {
  leaveScopes(target.mark);
  builder_.jump(target.block);
  emit_.startUnreachable();
}

}  // namespace frontend
