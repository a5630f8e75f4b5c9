// A function's body, and its statements.

#include <algorithm>
#include <utility>

#include "frontend/irgen/function_generator.h"

namespace frontend {
namespace {

bool isDeclaration(const Stmt* stmt) {
  return stmt != nullptr && stmt->kind == StmtKind::Declaration;
}

bool declaresSomething(const Stmt& stmt) {
  return stmt.kind == StmtKind::Block ? std::ranges::any_of(stmt.items, isDeclaration) : isDeclaration(stmt.first);
}

}  // namespace

void FunctionGenerator::generate() {
  builder_.moveToEnd(function_.createBlock());
  if (owner_.describer) owner_.describer->enterFunction(symbol_, function_);
  locate(symbol_.position);
  shape_ = owner_.shapeOf(&symbol_, symbol_.type, symbol_.type->parameters);
  receiveParameters();
  // The entry block ends here, so that defineLocal() can add to it.
  if (symbol_.hasLabels) continueIn(function_.createBlock());
  if (owner_.describer) owner_.describer->leavePrologue();
  statementInScope(*symbol_.body);
  locate(symbol_.body->end);
  returnStatement(nullptr);
  if (owner_.describer) owner_.describer->leaveFunction();
  function_.normalize();
}

void FunctionGenerator::statement(const Stmt& stmt) {
  bool opensScope = owner_.describer && declaresSomething(stmt);
  if (opensScope) owner_.describer->enterBlock();
  statementInScope(stmt);
  if (opensScope) owner_.describer->leaveBlock();
}

void FunctionGenerator::declaration(const Declaration& declared) {
  for (const Declarator& declarator : declared.declarators) {
    const Symbol& symbol = *declarator.symbol;
    if (symbol.kind == Symbol::Kind::Variable && !symbol.isStatic) {
      defineLocal(symbol);
    } else if (owner_.describer && symbol.kind != Symbol::Kind::Typedef) {
      owner_.describer->describeNamed(symbol);
    }
  }
}

void FunctionGenerator::statementInScope(const Stmt& stmt) {
  if (stmt.kind != StmtKind::Declaration) locate(stmt.position);
  switch (stmt.kind) {
    case StmtKind::Empty: return;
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
    case StmtKind::Label: continueIn(labelBlock(stmt)); return statement(*stmt.body);
    case StmtKind::Goto: return jumpAway(labelBlock(*stmt.target));
    case StmtKind::Break: return jumpAway(targets_.breakTo);
    case StmtKind::Continue: return jumpAway(targets_.continueTo);
    case StmtKind::Return: returnStatement(stmt.value); return startUnreachable();
  }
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
  continueIn(after);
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
  JumpTargets outer = std::exchange(targets_, {after, next});
  statement(*stmt.body);
  targets_ = outer;
  if (stmt.step) {
    continueIn(next);
    discard(*stmt.step);
  }
  builder_.jump(test);
  builder_.moveToEnd(after);
}

void FunctionGenerator::switchStatement(const Stmt& stmt) {
  ir::Block* after = function_.createBlock();
  std::vector<ir::Block*> successors{after};
  std::vector<int64_t> cases;
  for (const Stmt* label : stmt.items) {
    if (label->value) {
      successors.push_back(labelBlock(*label));
      cases.push_back(label->value->bits);
    } else {
      successors.front() = labelBlock(*label);
    }
  }
  builder_.switchOn(value(*stmt.value), successors, cases);
  startUnreachable();
  ir::Block* outer = std::exchange(targets_.breakTo, after);
  statement(*stmt.body);
  targets_.breakTo = outer;
  continueIn(after);
}

/// A loop that has no source: its body runs for each i32 `index` from 0 up to `count`.
void FunctionGenerator::repeat(ir::Value* count, const std::function<void(ir::Value* index)>& emitBody) {
  ir::Block* before = builder_.block();
  ir::Block* test = function_.createBlock();
  ir::Block* body = function_.createBlock();
  ir::Block* after = function_.createBlock();
  continueIn(test);
  ir::Value* index = builder_.phi(ir::i32);
  index->addIncoming(constant(ir::i32, 0), before);
  builder_.branch(builder_.compare(ir::Predicate::Lt, index, count), body, after);

  builder_.moveToEnd(body);
  emitBody(index);
  ir::Value* next = builder_.binaryWith(ir::Op::Add, index, 1);
  index->addIncoming(next, builder_.block());
  builder_.jump(test);
  builder_.moveToEnd(after);
}

ir::Block* FunctionGenerator::labelBlock(const Stmt& label) {
  if (label.labelId >= labels_.size()) labels_.resize(label.labelId + 1);
  ir::Block*& block = labels_[label.labelId];
  if (!block) block = function_.createBlock();
  return block;
}

void FunctionGenerator::continueIn(ir::Block* block) {
  builder_.jump(block);
  builder_.moveToEnd(block);
}

void FunctionGenerator::jumpAway(ir::Block* target) {
  builder_.jump(target);
  startUnreachable();
}

}  // namespace frontend
