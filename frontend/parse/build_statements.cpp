#include <fmt/core.h>

#include "frontend/ast/limits.h"
#include "frontend/parse/tree_builder.h"

namespace frontend {
namespace {

StmtKind kindOf(size_t firstToken) {
  switch (firstToken) {
    case Grammar::If: return StmtKind::If;
    case Grammar::While: return StmtKind::While;
    case Grammar::Do: return StmtKind::DoWhile;
    case Grammar::For: return StmtKind::For;
    case Grammar::Switch: return StmtKind::Switch;
    case Grammar::Goto: return StmtKind::Goto;
    case Grammar::Break: return StmtKind::Break;
    case Grammar::Continue: return StmtKind::Continue;
    case Grammar::Return: return StmtKind::Return;
    case Grammar::Asm: return StmtKind::Assembly;
    default: return StmtKind::Empty;
  }
}

constexpr size_t clobberSection = 2;

}  // namespace

Stmt* TreeBuilder::newStatement(StmtKind kind, const antlr4::ParserRuleContext& context) {
  return arena_.make(Stmt{.kind = kind, .position = positionOf(context), .end = ours(context.stop).position});
}

Stmt* TreeBuilder::block(const Grammar::BlockContext& context) {
  Stmt* result = newStatement(StmtKind::Block, context);
  std::span<Stmt*> items = result->items = each(context.items, &TreeBuilder::blockItem);
  for (size_t index = 0; index < items.size(); ++index) {
    bool isLabel = items[index]->kind == StmtKind::Label || items[index]->kind == StmtKind::Case;
    if (isLabel && (index + 1 == items.size() || items[index + 1]->kind == StmtKind::Declaration)) {
      reporter_.pedantic(items[index]->position, "in C17 a statement must follow a label; add ';'");
    }
  }
  return result;
}

Stmt* TreeBuilder::blockItem(const Grammar::BlockItemContext& context) {
  if (context.value) {
    Stmt* result = expressionOrLabel(context, *context.value, context.colon != nullptr);
    result->hasAttributes = !context.attributes.empty();
    return result;
  }
  if (context.other) return keywordStatement(*context.other);
  if (context.declared) return declarationStatement(*context.declared);
  if (context.label) return caseLabel(*context.label);
  reporter_.pedantic(positionOf(context), "ISO C has no local labels");
  Stmt* result = newStatement(StmtKind::LocalLabels, context);
  result->names = mentions(context.names);
  return result;
}

/// Attributes alone, such as `fallthrough`, are an empty statement.
Stmt* TreeBuilder::declarationStatement(const Grammar::DeclarationContext& context) {
  if (context.base && context.base->items.empty() && !context.items) return newStatement(StmtKind::Empty, context);
  Stmt* result = newStatement(StmtKind::Declaration, context);
  result->declaration = declaration(context);
  return result;
}

Stmt* TreeBuilder::statement(const Grammar::StatementContext& context) {
  if (context.other) return keywordStatement(*context.other);
  if (!context.value && !context.label) return newStatement(StmtKind::Empty, context);
  Stmt* result =
      context.label ? caseLabel(*context.label) : expressionOrLabel(context, *context.value, context.body != nullptr);
  result->hasAttributes = !context.attributes.empty();
  if (context.body) result->body = statement(*context.body);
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

Stmt* TreeBuilder::expressionOrLabel(const antlr4::ParserRuleContext& whole, const Grammar::ExpressionContext& context,
                                     bool isLabel) {
  Stmt* result = newStatement(isLabel ? StmtKind::Label : StmtKind::Expression, whole);
  if (!isLabel) {
    result->value = expression(context);
  } else if (context.start == context.stop && context.start->getType() == Grammar::Identifier) {
    result->name = nameOf(context.start);
  } else {
    reporter_.error(ours(context.stop).end(), fmt::format("expected ';' after '{}'", ours(context.stop).text));
  }
  return result;
}

Stmt* TreeBuilder::caseLabel(const Grammar::CaseLabelContext& context) {
  Stmt* result = newStatement(StmtKind::Case, context);
  if (context.value) result->value = assignment(*context.value);
  if (!context.last) return result;
  reporter_.pedantic(result->position, "ISO C has no ranges of cases");
  result->last = assignment(*context.last);
  return result;
}

Stmt* TreeBuilder::keywordStatement(const Grammar::KeywordStatementContext& context) {
  if (context.compound) return block(*context.compound);
  Stmt* result = newStatement(kindOf(context.start->getType()), context);
  if (context.assembly) result->assembly = assembly(*context.assembly);
  if (context.declared) result->first = declarationStatement(*context.declared);
  if (context.first) result->first = expressionOrLabel(*context.first, *context.first, false);
  if (context.value) result->value = expression(*context.value);
  if (context.step) result->step = expression(*context.step);
  result->name = nameOf(context.name);
  if (context.body) result->body = nestedStatement(*context.body);
  // What follows an `else` only continues a chain, which the parser has already bounded.
  if (context.otherwise) result->otherwise = statement(*context.otherwise);
  return result;
}

AssemblyStatement* TreeBuilder::assembly(const Grammar::AsmStatementContext& context) {
  auto has = [&](size_t type) { return std::ranges::count(context.qualifiers, type, &antlr4::Token::getType) > 0; };
  if (has(Grammar::Goto) || context.sections.size() > clobberSection + 1) {
    reporter_.error(positionOf(context), "'asm goto' is not supported");
  }
  return arena_.make(AssemblyStatement{.isVolatile = has(Grammar::Volatile),
                                       .isBasic = context.sections.empty(),
                                       .text = narrowString(context.text),
                                       .outputs = assemblySection(context, 0),
                                       .inputs = assemblySection(context, 1),
                                       .clobbers = assemblySection(context, clobberSection)});
}

std::span<AssemblyOperand> TreeBuilder::assemblySection(const Grammar::AsmStatementContext& context, size_t index) {
  if (index >= context.sections.size()) return {};
  std::vector<AssemblyOperand> operands;
  for (const Grammar::AsmOperandContext* item : context.sections[index]->items) {
    if (item->constraint.empty() || (index == clobberSection ? item->value || item->name : !item->value)) {
      reporter_.error(positionOf(*item), index == clobberSection ? "a clobber is one string"
                                                                 : "an operand is written \"constraint\" (value)");
      continue;
    }
    Expr* value = item->value ? expression(*item->value) : nullptr;
    operands.push_back({positionOf(*item), nameOf(item->name), narrowString(item->constraint), value});
  }
  return arena_.copy(operands);
}

}  // namespace frontend
