#pragma once

#include <ParserRuleContext.h>
#include <TokenStream.h>

#include <vector>

#include "frontend/ast/names.h"
#include "frontend/parse/tokenize.h"

namespace frontend {

inline const antlr4::ParserRuleContext* parentOf(const antlr4::ParserRuleContext* context) {
  return static_cast<const antlr4::ParserRuleContext*>(context->parent);
}

/// Hands tokens to the parser. Whether a name is a type depends on the declarations parsed so far, so a name
/// is tagged as an Identifier or a TypedefName each time the parser looks at it.
class TokenStream final : public antlr4::TokenStream {
 public:
  explicit TokenStream(std::vector<Token> tokens) : tokens_(std::move(tokens)) {}

  /// For each name in scope, whether it is a typedef name. The parser keeps this up to date.
  ScopedTable<bool>& typedefNames() { return typedefNames_; }

  /// The token at `index`, or EOF for any index past the end.
  Token& at(size_t index);
  size_t indexOf(const antlr4::Token* token) const { return &ours(token) - tokens_.data(); }

  Token* LT(ssize_t ahead) override;
  size_t LA(ssize_t ahead) override { return LT(ahead)->type; }
  void consume() override { ++next_; }
  size_t index() override { return next_; }
  void seek(size_t index) override { next_ = index; }
  size_t size() override { return tokens_.size(); }

  // ANTLR needs these only for its own messages, which are never shown.
  antlr4::Token* get(size_t /*index*/) const override { return nullptr; }
  antlr4::TokenSource* getTokenSource() const override { return nullptr; }
  ssize_t mark() override { return -1; }
  void release(ssize_t /*marker*/) override {}
  std::string getSourceName() const override { return {}; }
  std::string getText() override { return {}; }
  std::string getText(const antlr4::misc::Interval& /*range*/) override { return {}; }
  std::string getText(antlr4::RuleContext* /*rule*/) override { return {}; }
  std::string getText(antlr4::Token* /*start*/, antlr4::Token* /*stop*/) override { return {}; }

 private:
  std::vector<Token> tokens_;
  size_t next_ = 0;
  ScopedTable<bool> typedefNames_;
};

}  // namespace frontend
