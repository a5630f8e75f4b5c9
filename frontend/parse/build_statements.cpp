#include <fmt/core.h>

#include "frontend/ast/limits.h"
#include "frontend/parse/tree_builder.h"

namespace frontend {
namespace {

StmtKind kindOf(size_t firstToken) {
  switch (firstToken) {
    case Grammar::Semicolon: return StmtKind::Empty;
    case Grammar::If: return StmtKind::If;
    case Grammar::While: return StmtKind::While;
    case Grammar::Do: return StmtKind::DoWhile;
    case Grammar::Switch: return StmtKind::Switch;
    case Grammar::Case:
    case Grammar::Default: return StmtKind::Case;
    case Grammar::Label: return StmtKind::Label;
    case Grammar::Goto: return StmtKind::Goto;
    case Grammar::Break: return StmtKind::Break;
    case Grammar::Continue: return StmtKind::Continue;
    case Grammar::Return: return StmtKind::Return;
    default: return StmtKind::Expression;
  }
}

}  // namespace

Stmt* TreeBuilder::newStatement(StmtKind kind, const antlr4::ParserRuleContext& context) {
  return arena_.make(Stmt{.kind = kind, .position = positionOf(context), .end = ours(context.stop).position});
}

Stmt* TreeBuilder::block(const Grammar::BlockContext& context) {
  Stmt* result = newStatement(StmtKind::Block, context);
  result->items = each(context.items, &TreeBuilder::blockItem);
  return result;
}

Stmt* TreeBuilder::blockItem(const Grammar::BlockItemContext& context) {
  return context.declared ? declarationStatement(*context.declared) : statement(*context.executed);
}

Stmt* TreeBuilder::declarationStatement(const Grammar::DeclarationContext& context) {
  Stmt* result = newStatement(StmtKind::Declaration, context);
  result->declaration = declaration(context);
  return result;
}

Stmt* TreeBuilder::statement(const Grammar::StatementContext& context) {
  if (context.compound) return block(*context.compound);
  if (context.loop) return forLoop(*context.loop);
  Stmt* result = newStatement(kindOf(context.start->getType()), context);
  if (context.value) result->value = expression(*context.value);
  if (context.test) result->value = expression(*context.test->value);
  if (context.constant) result->value = assignment(*context.constant);
  if (context.name) result->name = ours(context.name).name;
  if (result->kind == StmtKind::Label) result->name = ours(context.start).name;
  // What follows a label or an `else` only continues a chain, which the parser has already bounded.
  if (context.body) result->body = context.test ? nestedStatement(*context.body) : statement(*context.body);
  if (context.otherwise) result->otherwise = statement(*context.otherwise);
  return result;
}

Stmt* TreeBuilder::nestedStatement(const Grammar::StatementContext& context) {
  if (++statementDepth_ > limits::nesting) {
    reporter_.error(positionOf(context), fmt::format("statements are nested more than {} deep", limits::nesting));
    reporter_.stopIfFailed();
  }
  Stmt* result = statement(context);
  --statementDepth_;
  return result;
}

Stmt* TreeBuilder::forLoop(const Grammar::ForLoopContext& context) {
  Stmt* result = newStatement(StmtKind::For, context);
  if (context.declared) result->first = declarationStatement(*context.declared);
  if (context.first) {
    result->first = newStatement(StmtKind::Expression, *context.first);
    result->first->value = expression(*context.first);
  }
  if (context.test) result->value = expression(*context.test);
  if (context.step) result->step = expression(*context.step);
  result->body = nestedStatement(*context.body);
  return result;
}

}  // namespace frontend
