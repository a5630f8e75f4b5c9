// Statements, and where jumps and labels may stand.

#include <utility>

#include "frontend/ast/constants.h"
#include "frontend/ast/limits.h"
#include "frontend/sema/checker.h"

namespace frontend {

void Checker::checkBody(Stmt& body) {
  // In C the parameters share the body's scope; in SysY a local may hide one.
  if (isSysY_) {
    checkStatement(body);
  } else {
    for (Stmt* item : body.items) checkStatement(*item);
  }
  for (Stmt* jump : function_->gotos) {
    jump->target = function_->labels[jump->name];
    if (!jump->target) {
      reporter_.error(jump->position, fmt::format("this function has no label '{}'", jump->name->text));
    }
  }
  function_->symbol->hasLabels = function_->labelCount > 0;
}

void Checker::checkStatement(Stmt& stmt) {
  switch (stmt.kind) {
    case StmtKind::Empty: return;
    case StmtKind::Expression: return checkDiscarded(stmt.value);
    case StmtKind::Declaration: return checkDeclaration(*stmt.declaration);
    case StmtKind::Block: {
      Scope scope(*this);
      for (Stmt* item : stmt.items) checkStatement(*item);
      return;
    }
    case StmtKind::If: {
      Scope scope(*this);
      checkCondition(stmt.value);
      checkStatement(*stmt.body);
      if (stmt.otherwise) checkStatement(*stmt.otherwise);
      return;
    }
    case StmtKind::While:
    case StmtKind::DoWhile:
    case StmtKind::For: return checkLoop(stmt);
    case StmtKind::Switch: return checkSwitch(stmt);
    case StmtKind::Case: attempt([&] { checkCase(stmt); }); return checkStatement(*stmt.body);
    case StmtKind::Label: checkLabel(stmt); return checkStatement(*stmt.body);
    case StmtKind::Goto: return function_->gotos.push_back(&stmt);
    case StmtKind::Break:
      if (function_->loopDepth > 0 || function_->innermostSwitch) return;
      return reporter_.error(stmt.position,
                             isSysY_ ? "'break' is outside any loop" : "'break' is outside any loop or switch");
    case StmtKind::Continue:
      if (function_->loopDepth == 0) reporter_.error(stmt.position, "'continue' is outside any loop");
      return;
    case StmtKind::Return: attempt([&] { checkReturn(stmt); });
  }
}

void Checker::checkCondition(Expr*& expr) {
  if (expr) attempt([&] { expr = condition(expr); });
}

void Checker::checkDiscarded(Expr*& expr) {
  if (!expr) return;
  bool isSysYAssignment = isSysY_ && expr->kind == ExprKind::Assign && expr->op == Operator::None;
  attempt([&] { expr = isSysYAssignment ? checkAssignment(expr) : decayed(check(expr)); });
}

/// The first clause of a `for`, which may also be an expression. The loop's scope is open, and empty.
void Checker::checkForDeclaration(Stmt& first) {
  checkStatement(first);
  bool isValid = tags_.currentScope().empty();
  for (const auto& binding : symbols_.currentScope()) {
    const Symbol& symbol = *binding.value;
    isValid &= symbol.kind == Symbol::Kind::Invalid || (symbol.kind == Symbol::Kind::Variable && !symbol.isStatic);
  }
  if (!isValid) reporter_.error(first.position, "a 'for' loop can declare only ordinary local variables");
}

void Checker::checkLoop(Stmt& loop) {
  Scope scope(*this);
  if (loop.first) checkForDeclaration(*loop.first);
  if (loop.kind != StmtKind::DoWhile) checkCondition(loop.value);
  checkDiscarded(loop.step);
  if (++function_->loopDepth > limits::loopNesting) {
    reporter_.error(loop.position, fmt::format("loops are nested more than {} deep", limits::loopNesting));
    reporter_.stopIfFailed();
  }
  checkStatement(*loop.body);
  --function_->loopDepth;
  if (loop.kind == StmtKind::DoWhile) checkCondition(loop.value);
}

void Checker::checkSwitch(Stmt& stmt) {
  Scope scope(*this);
  SwitchState state;
  attempt([&] {
    Expr* tested = value(stmt.value);
    if (!tested->type->isInteger()) fail(tested->position, "'switch' needs an integer, not '{}'", spell(tested->type));
    state.type = promoted(tested->type);
    stmt.value = convert(tested, state.type);
  });
  SwitchState* outer = std::exchange(function_->innermostSwitch, &state);
  checkStatement(*stmt.body);
  function_->innermostSwitch = outer;
  stmt.items = unit_.arena.copy(state.cases);
}

void Checker::checkCase(Stmt& stmt) {
  SwitchState* state = function_->innermostSwitch;
  if (!state) fail(stmt.position, "'{}' is outside any switch", stmt.value ? "case" : "default");
  stmt.labelId = function_->labelCount++;
  if (stmt.value) {
    stmt.value = value(stmt.value);
    integerConstant(*stmt.value, "the value of a case");
    if (state->type) stmt.value = convert(stmt.value, state->type);
  }
  Stmt*& same = stmt.value ? state->byValue[stmt.value->bits] : state->fallback;
  if (same) {
    std::string which = stmt.value ? fmt::format("a case for {}", integerValue(*stmt.value)) : "a default";
    reporter_.error(stmt.position, "this switch already has " + which);
    return reporter_.note(same->position, "the first is here");
  }
  same = &stmt;
  state->cases.push_back(&stmt);
}

void Checker::checkLabel(Stmt& stmt) {
  if (isSysY_) return reporter_.notSysY(stmt.position, "a label");
  stmt.labelId = function_->labelCount++;
  auto [entry, isNew] = function_->labels.emplace(stmt.name, &stmt);
  if (isNew) return;
  reporter_.error(stmt.position, fmt::format("this function already has a label '{}'", stmt.name->text));
  reporter_.note(entry->second->position, "the first is here");
}

void Checker::checkReturn(Stmt& stmt) {
  std::string_view name = function_->symbol->name->text;
  const Type* result = function_->symbol->type->element;
  if (result->isVoid()) {
    if (stmt.value) fail(stmt.position, "'{}' is a void function, so 'return' takes no value", name);
    return;
  }
  if (!stmt.value) fail(stmt.position, "'{}' returns '{}', so 'return' needs a value", name, spell(result));
  stmt.value = convertAsIfAssigned(value(stmt.value), result, {"the returned value"});
}

}  // namespace frontend
