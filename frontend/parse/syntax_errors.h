#pragma once

#include <DefaultErrorStrategy.h>

#include <string>
#include <string_view>

#include "frontend/parse/token_stream.h"

namespace frontend {

/// Replaces ANTLR's error handling. Says in plain words what is wrong, looking at the tokens around the error
/// for the usual mistakes, and then skips to the next statement or declaration so that one mistake draws one
/// message.
class SyntaxErrors final : public antlr4::DefaultErrorStrategy {
 public:
  SyntaxErrors(TokenStream& tokens, SourceMap& map, const Features& features, Reporter& reporter)
      : tokens_(tokens), map_(map), features_(features), reporter_(reporter) {}

  unsigned count() const { return count_; }

  /// Reports the token if it is one that no rule accepts, and says whether it was.
  bool explainBadToken(const Token& token);

  /// The parser found no way to go on with the current rule.
  void reportError(antlr4::Parser* parser, const antlr4::RecognitionException& error) override;
  /// The parser needed one certain token and found another.
  antlr4::Token* recoverInline(antlr4::Parser* parser) override;
  void recover(antlr4::Parser* parser, std::exception_ptr error) override;
  void sync(antlr4::Parser* parser) override;
  void reportMatch(antlr4::Parser* /*parser*/) override {}

 private:
  using Context = antlr4::ParserRuleContext;

  /// Parsing resumes after an item: a statement or declaration in a block, or a top-level declaration.
  static bool isItem(const Context* context);
  static bool canStart(const antlr4::Parser& parser, size_t rule, size_t type);

  /// The token that is `offset` after the offending one.
  const Token& near(int offset);
  bool startsLine(const Token& token) const;
  bool isNewError();
  void skipItem(size_t start, bool isTopLevel);

  // syntax_messages.cpp
  static const Context* enclosingItem(const Context* context);
  bool explainKnownMistake(antlr4::Parser& parser);
  bool explainCInSysY(antlr4::Parser& parser);
  bool explainStrayStatement(antlr4::Parser& parser);
  bool explainUnknownType(antlr4::Parser& parser);
  void explainNoAlternative(antlr4::Parser& parser);
  void explainMissingToken(antlr4::Parser& parser, size_t type);
  void expected(std::string_view what);
  void explainBadDeclaration(antlr4::Parser& parser);
  void explainUnclosedBrace(const Token& innermost);

  TokenStream& tokens_;
  SourceMap& map_;
  const Features& features_;
  Reporter& reporter_;
  bool lacksOnlySemicolon_ = false;  ///< The line before the offending token does, so that token starts an item.
  bool isUnwinding_ = false;
  size_t lastErrorIndex_ = SIZE_MAX;
  unsigned count_ = 0;
};

}  // namespace frontend
