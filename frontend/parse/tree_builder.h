#pragma once

#include "frontend/ast/ast.h"
#include "frontend/parse/tokenize.h"
#include "grammar/SinterParser.h"

namespace frontend {

using Grammar = grammar::SinterParser;

/// Turns ANTLR's parse tree, which must have no syntax error, into the syntax tree.
class TreeBuilder {
 public:
  TreeBuilder(Arena& arena, const TypeTable& types, Dialect dialect, Reporter& reporter)
      : arena_(arena), types_(types), dialect_(dialect), reporter_(reporter) {}

  Declaration* declaration(const Grammar::DeclarationContext& context);

 private:
  static Position positionOf(const antlr4::ParserRuleContext& context) { return ours(context.start).position; }

  /// The results of `build` on each of the contexts.
  template <typename Node, typename Context>
  std::span<Node> each(const std::vector<Context*>& contexts, Node (TreeBuilder::*build)(const Context&)) {
    std::span<Node> nodes = arena_.array<Node>(contexts.size());
    for (size_t index = 0; index < nodes.size(); ++index) nodes[index] = (this->*build)(*contexts[index]);
    return nodes;
  }

  // build_declarations.cpp
  Specifiers specifiers(const Grammar::SpecifiersContext& context);
  void addModifier(Specifiers& specifiers, const Token& modifier);
  TypeKind basicType(const std::vector<antlr4::Token*>& keywords);
  TagSpecifier* tag(const Grammar::TagSpecifierContext& context);
  Enumerator enumerator(const Grammar::EnumeratorContext& context);
  Declarator initDeclarator(const Grammar::InitDeclaratorContext& context);
  template <typename Context>
  Declarator declarator(const Context& context);
  Derivation suffix(const Grammar::SuffixContext& context);
  Declaration* single(const Grammar::SpecifiersContext& base, const Grammar::OpenDeclaratorContext& target);
  Declaration* parameter(const Grammar::ParameterContext& context);
  Declaration* typeName(const Grammar::TypeNameContext& context);
  Initializer initializer(const Grammar::AssignmentContext* value, const Grammar::InitializerListContext* list);
  Initializer initializerItem(const Grammar::InitializerItemContext& context);
  Designator designator(const Grammar::DesignatorContext& context);

  // build_statements.cpp
  Stmt* block(const Grammar::BlockContext& context);
  Stmt* blockItem(const Grammar::BlockItemContext& context);
  Stmt* statement(const Grammar::StatementContext& context);
  Stmt* nestedStatement(const Grammar::StatementContext& context);
  Stmt* declarationStatement(const Grammar::DeclarationContext& context);
  Stmt* forLoop(const Grammar::ForLoopContext& context);
  Stmt* newStatement(StmtKind kind, const antlr4::ParserRuleContext& context);

  // build_expressions.cpp
  Expr* expression(const Grammar::ExpressionContext& context);
  Expr* assignment(const Grammar::AssignmentContext& context);
  Expr* applyOperations(Expr* left, std::span<Grammar::OperationContext* const>& rest, int leastPrecedence,
                        unsigned depth);
  Expr* operand(const Grammar::OperandContext& context);
  Expr* primary(const Grammar::OperandContext& context);
  Expr* prefix(const Token& token, Expr* inner);
  Expr* postfix(Expr* inner, const Grammar::PostfixContext& context);
  std::string_view joinStrings(const std::vector<antlr4::Token*>& strings);
  Expr* newExpr(const Expr& expr);
  void limitChain(Position position, unsigned length);

  Arena& arena_;
  const TypeTable& types_;
  Dialect dialect_;
  Reporter& reporter_;
  unsigned statementDepth_ = 0;
};

}  // namespace frontend
