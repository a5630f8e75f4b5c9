#pragma once

#include "frontend/ast/unit.h"
#include "frontend/parse/tokenize.h"
#include "grammar/SinterParser.h"

namespace frontend {

using Grammar = grammar::SinterParser;

/// Whether a specifier is, or is part of, a type, rather than a qualifier or a storage class.
bool namesType(const Grammar::SpecifierContext& specifier);

/// Turns ANTLR's parse tree, which must have no syntax error, into the syntax tree.
class TreeBuilder {
 public:
  TreeBuilder(TranslationUnit& unit, Reporter& reporter) : unit_(unit), arena_(unit.arena), reporter_(reporter) {}

  void addExternal(const Grammar::ExternalContext& context);

 private:
  using Tokens = std::vector<antlr4::Token*>;
  using AttributeContexts = std::vector<Grammar::AttributeContext*>;

  /// What the levels of one declarator add up to.
  struct DeclaratorParts {
    std::vector<Derivation> derivations;
    AttributeContexts attributes;
    AttributeContexts pending = {};  ///< Those that come just before the next derivation.
  };

  static Position positionOf(const antlr4::ParserRuleContext& context) { return ours(context.start).position; }
  static const Name* nameOf(const antlr4::Token* token) { return token ? ours(token).name : nullptr; }

  /// The results of `build` on each of the contexts.
  template <typename Node, typename Context>
  std::span<Node> each(const std::vector<Context*>& contexts, Node (TreeBuilder::*build)(const Context&)) {
    std::span<Node> nodes = arena_.array<Node>(contexts.size());
    for (size_t index = 0; index < nodes.size(); ++index) nodes[index] = (this->*build)(*contexts[index]);
    return nodes;
  }

  // build_specifiers.cpp
  Specifiers specifiers(const Grammar::SpecifiersContext& context);
  Specifiers specifiers(const std::vector<Grammar::SpecifierContext*>& items, const AttributeContexts& attributes);
  void addModifier(Specifiers& specifiers, const Token& modifier);
  void addNamedType(Specifiers& specifiers, const Grammar::SpecifierContext& context);
  void setBasicType(Specifiers& specifiers, Tokens keywords);
  TagSpecifier* tag(const Grammar::TagSpecifierContext& context, const AttributeContexts& trailing);
  Enumerator enumerator(const Grammar::EnumeratorContext& context);
  std::span<Attribute> attributes(const AttributeContexts& contexts);
  static Qualifiers qualifierOf(size_t type);

  // build_declarations.cpp
  Declaration* declaration(const Grammar::DeclarationContext& context);
  Declaration* staticAssertion(const Grammar::StaticAssertionContext& context);
  Declaration* withDeclarators(const Specifiers& base, const Grammar::DeclaratorsContext& context);
  Declaration* oldStyleDeclaration(const Grammar::OldStyleDeclarationContext& context);
  std::span<Declarator> declarators(const Grammar::InitDeclaratorContext& first,
                                    const std::vector<Grammar::LaterDeclaratorContext*>& rest);
  Declarator initDeclarator(const Grammar::InitDeclaratorContext& context, AttributeContexts before);
  Declaration* member(const Grammar::MemberContext& context);
  Declarator memberDeclarator(const Grammar::MemberDeclaratorContext& context);
  Declarator declarator(const Grammar::DeclaratorContext& context, AttributeContexts around);
  Declarator openDeclarator(const Grammar::OpenDeclaratorContext& context);
  template <typename Context>
  void addLevel(const Context& level, DeclaratorParts& parts);
  void addDerivation(Derivation derivation, DeclaratorParts& parts);
  Declarator finishDeclarator(const antlr4::Token* name, DeclaratorParts& parts);
  Derivation suffix(const Grammar::SuffixContext& context);
  Derivation brackets(const Grammar::BracketsContext& context);
  Derivation parameters(Position position, const Grammar::ParameterListContext* list);
  Declaration* single(const Grammar::SpecifiersContext& base, const Grammar::OpenDeclaratorContext& target);
  Declaration* parameter(const Grammar::ParameterContext& context);
  Declaration* typeName(const Grammar::TypeNameContext& context);
  std::span<Mention> mentions(const Tokens& names);

  // build_initializers.cpp
  Initializer initializer(const Grammar::InitializerContext& context);
  Initializer initializerList(const Grammar::InitializerListContext& context);
  Initializer initializerItem(const Grammar::InitializerItemContext& context);
  Designator designator(const Grammar::DesignatorContext& context);
  Position trailingComma(const Tokens& commas, size_t itemCount);

  // build_statements.cpp
  Stmt* block(const Grammar::BlockContext& context);
  Stmt* blockItem(const Grammar::BlockItemContext& context);
  Stmt* statement(const Grammar::StatementContext& context);
  Stmt* nestedStatement(const Grammar::StatementContext& context);
  Stmt* keywordStatement(const Grammar::KeywordStatementContext& context);
  Stmt* expressionOrLabel(const antlr4::ParserRuleContext& whole, const Grammar::ExpressionContext& context,
                          bool isLabel);
  Stmt* caseLabel(const Grammar::CaseLabelContext& context);
  Stmt* declarationStatement(const Grammar::DeclarationContext& context);
  AssemblyStatement* assembly(const Grammar::AsmStatementContext& context);
  std::span<AssemblyOperand> assemblySection(const Grammar::AsmStatementContext& context, size_t index);
  Stmt* newStatement(StmtKind kind, const antlr4::ParserRuleContext& context);

  // build_expressions.cpp
  Expr* expression(const Grammar::ExpressionContext& context);
  Expr* assignment(const Grammar::AssignmentContext& context);
  Expr* applyOperations(Expr* left, std::span<Grammar::OperationContext* const>& rest, int leastPrecedence,
                        unsigned depth);
  Expr* operand(const Grammar::OperandContext& context);
  Expr* measurement(const Token& keyword, const Grammar::MeasuredContext& context);
  Expr* compoundLiteral(Position position, const Grammar::TypeNameContext& type,
                        const Grammar::CompoundLiteralContext& context);
  Expr* group(const Grammar::GroupContext& context);
  Expr* unary(const Grammar::UnaryContext& context);
  Expr* primary(const Grammar::UnaryContext& context);
  Expr* number(const Token& token);
  Expr* typeOperator(const Grammar::TypeOperatorContext& context);
  Expr* offsetOf(const Grammar::TypeOperatorContext& context);
  Expr* association(const Grammar::AssociationContext& context);
  Expr* prefix(const Token& token, Expr* inner);
  Expr* postfixes(Expr* inner, const std::vector<Grammar::PostfixContext*>& contexts);
  Expr* postfix(Expr* inner, const Grammar::PostfixContext& context);
  Expr* string(const Tokens& pieces);
  std::string_view narrowString(const Tokens& pieces);
  Expr* newExpr(const Expr& expr);
  void limitChain(Position position, unsigned length);

  TranslationUnit& unit_;
  Arena& arena_;
  Reporter& reporter_;
  unsigned statementDepth_ = 0;
};

}  // namespace frontend
