#include "frontend/sema/statements/statements.h"

#include "frontend/ast/limits.h"
#include "frontend/constants/constants.h"
#include "frontend/sema/declarations/declarations.h"
#include "frontend/sema/expressions/conversions.h"
#include "frontend/sema/expressions/expressions.h"
#include "frontend/sema/expressions/operators.h"
#include "frontend/sema/expressions/tensors.h"
#include "frontend/sema/scopes.h"
#include "frontend/sema/statements/assembly.h"
#include "frontend/sema/statements/jumps.h"
#include "frontend/sema/warnings/slips.h"

namespace frontend {

void StatementChecker::checkBody(Stmt& body) {
  if (features_.localsHideParameters) return check(body);
  JumpChecker::Region region(jumps(), body);
  checkItems(body);
}

void StatementChecker::checkItems(Stmt& block) {
  for (Stmt* item : block.items) check(*item);
}

Expr* StatementChecker::checkAsExpression(Expr* expr) {
  if (!context_.function) fail(expr->position, "a statement expression belongs inside a function");
  extension(expr->position, "a statement inside an expression");
  Stmt& body = *expr->body;
  Scopes::Guard scope(scopes());
  JumpChecker::Region region(jumps(), body, true);
  Override dynamic(context_.isInStaticInitializer, false);
  Stmt* last = !body.items.empty() && body.items.back()->kind == StmtKind::Expression ? body.items.back() : nullptr;
  for (Stmt* item : body.items.first(body.items.size() - (last != nullptr))) check(*item);
  if (last) last->value = conversions().decayed(expressions().check(last->value));
  expr->type = last ? last->value->type->unqualified : basic(TypeKind::Void);
  expr->hasEffects = true;
  return expr;
}

void StatementChecker::check(Stmt& stmt) {
  switch (stmt.kind) {
    case StmtKind::Empty: return;
    case StmtKind::Expression: return checkDiscarded(stmt.value);
    case StmtKind::Declaration: return declarations().check(*stmt.declaration);
    case StmtKind::Block: {
      Scopes::Guard scope(scopes());
      JumpChecker::Region region(jumps(), stmt);
      return checkItems(stmt);
    }
    case StmtKind::If: return checkIf(stmt);
    case StmtKind::While:
    case StmtKind::DoWhile:
    case StmtKind::For: return checkLoop(stmt);
    case StmtKind::Switch: return checkSwitch(stmt);
    case StmtKind::Case: attempt([&] { checkCase(stmt); }); break;
    case StmtKind::Label: jumps().defineLabel(stmt); break;
    case StmtKind::LocalLabels: return jumps().declareLocalLabels(stmt);
    case StmtKind::Goto: attempt([&] { jumps().checkGoto(stmt); }); return;
    case StmtKind::Break:
      if (loopDepth_ > 0 || switch_) return;
      return reporter_.error(stmt.position, features_.cStatements ? "'break' is outside any loop or switch"
                                                                  : "'break' is outside any loop");
    case StmtKind::Continue:
      if (loopDepth_ == 0) reporter_.error(stmt.position, "'continue' is outside any loop");
      return;
    case StmtKind::Return: attempt([&] { checkReturn(stmt); }); return;
    case StmtKind::Assembly: attempt([&] { AssemblyChecker(context_).check(stmt); }); return;
  }
  if (stmt.body) check(*stmt.body);
}

void StatementChecker::checkIf(Stmt& stmt) {
  Scopes::Guard scope(scopes());
  checkCondition(stmt.value);
  SlipChecker(context_).checkBody(stmt);
  check(*stmt.body);
  if (stmt.otherwise) check(*stmt.otherwise);
}

void StatementChecker::checkCondition(Expr*& expr) {
  if (!expr) return;
  SlipChecker(context_).checkCondition(*expr);
  attempt([&] { expr = expressions().condition(expr); });
}

void StatementChecker::checkDiscarded(Expr*& expr) {
  if (!expr) return;
  // Even where an assignment is no expression, it is a statement.
  bool isAssignment = expr->kind == ExprKind::Assign && expr->op == Operator::None;
  attempt([&] {
    expr =
        isAssignment ? Conversions::finish(OperatorChecker(context_).checkAssignment(expr)) : expressions().check(expr);
    if (!expr->type->isTensor() && (!expr->hasEffects || !expr->type->isScalar())) expr = conversions().decayed(expr);
    SlipChecker(context_).checkDiscarded(*expr);
  });
}

/// The first clause of a `for`, which may also be an expression. The loop's scope is open, and empty.
void StatementChecker::checkForDeclaration(Stmt& first) {
  check(first);
  if (first.kind != StmtKind::Declaration) return;
  Scopes::Contents declared = scopes().innermost();
  bool isValid = declared.tags.empty();
  for (const auto& binding : declared.symbols) {
    const Symbol& symbol = *binding.value;
    isValid &= symbol.kind == Symbol::Kind::Invalid || symbol.isImplicit ||
               (symbol.kind == Symbol::Kind::Variable && !symbol.isStatic);
  }
  if (!isValid) warn(Warning::Constraint, first.position, "a 'for' loop can declare only ordinary local variables");
}

void StatementChecker::checkLoop(Stmt& loop) {
  Scopes::Guard scope(scopes());
  JumpChecker::Region region(jumps(), loop);
  if (loop.first) checkForDeclaration(*loop.first);
  if (loop.kind != StmtKind::DoWhile) checkCondition(loop.value);
  checkDiscarded(loop.step);
  if (++loopDepth_ > limits::loopNesting) {
    reporter_.error(loop.position, fmt::format("loops are nested more than {} deep", limits::loopNesting));
    reporter_.stopIfFailed();
  }
  SlipChecker(context_).checkBody(loop);
  check(*loop.body);
  --loopDepth_;
  if (loop.kind == StmtKind::DoWhile) checkCondition(loop.value);
}

void StatementChecker::checkSwitch(Stmt& stmt) {
  Scopes::Guard scope(scopes());
  Switch state;
  state.position = stmt.position;
  attempt([&] {
    Expr* tested = expressions().value(stmt.value);
    if (!tested->type->isInteger()) fail(tested->position, "'switch' needs an integer, not '{}'", spell(tested->type));
    state.type = types_.promoted(tested->type);
    stmt.value = conversions().convert(tested, state.type);
  });
  Override innermost(switch_, &state);
  check(*stmt.body);
  stmt.items = arena_.copy(state.cases);
}

UnsignedBits StatementChecker::checkCaseValue(Expr*& value) {
  value = expressions().value(value);
  conversions().integerConstant(*value, "the value of a case");
  if (switch_->type) value = conversions().convert(value, switch_->type);
  return static_cast<UnsignedBits>(integerValue(*value)) + (UnsignedBits{value->type->isSigned()} << 127);
}

void StatementChecker::checkCase(Stmt& stmt) {
  if (!switch_) fail(stmt.position, "'{}' is outside any switch", stmt.value ? "case" : "default");
  jumps().defineCase(stmt, switch_->position);
  const Stmt* same = nullptr;
  if (stmt.value) {
    UnsignedBits first = checkCaseValue(stmt.value);
    UnsignedBits last = stmt.last ? checkCaseValue(stmt.last) : first;
    if (last < first) return warn(Warning::Constraint, stmt.position, "this range of cases is empty");
    auto next = switch_->ranges.lower_bound(first);
    if (next != switch_->ranges.end() && next->second.first <= last) same = next->second.second;
    if (!same) switch_->ranges.emplace_hint(next, last, std::pair(first, &stmt));
  } else {
    same = switch_->fallback;
    if (!same) switch_->fallback = &stmt;
  }
  if (!same) return switch_->cases.push_back(&stmt);
  std::string which =
      stmt.value ? fmt::format("a case for {}", std::max(integerValue(*stmt.value), integerValue(*same->value)))
                 : "a default";
  reporter_.error(stmt.position, "this switch already has " + which);
  reporter_.note(same->position, "the first is here");
}

void StatementChecker::checkReturn(Stmt& stmt) {
  std::string_view name = context_.function->name->text;
  const Type* result = context_.function->type->element;
  auto mismatch = [&](const std::string& message) {
    if (!features_.oldStyle) fail(stmt.position, "{}", message);
    reporter_.warning(Warning::ReturnMismatch, stmt.position, message);
  };
  if (stmt.value && (result->qualifiers & tensorQualifier) != 0) {
    stmt.value = TensorChecker(context_).checkResult(stmt.value);
  } else if (result->isVoid() && stmt.value) {
    std::string message = fmt::format("'{}' is a void function, so 'return' takes no value", name);
    if (!features_.oldStyle) mismatch(message);
    stmt.value = conversions().decayed(expressions().check(stmt.value));
    if (stmt.value->type->isVoid()) return reporter_.pedantic(stmt.position, message);
    mismatch(message);
    stmt.value = conversions().convert(stmt.value, result);
  } else if (stmt.value) {
    stmt.value = conversions().convertAsIfAssigned(expressions().value(stmt.value), result, {"the returned value"});
  } else if (!result->isVoid() && (!features_.oldStyle || context_.options.standard != Standard::C89)) {
    mismatch(fmt::format("'{}' returns '{}', so 'return' needs a value", name, spell(result)));
  }
}

}  // namespace frontend
