#pragma once

#include <Token.h>

#include <string_view>
#include <vector>

#include "frontend/ast/reporter.h"
#include "frontend/ast/unit.h"

namespace frontend {

/// A token as ANTLR's parser wants it, but small: it points into the source, which SourceMap can locate.
class Token final : public antlr4::Token {
 public:
  Token(size_t type, Position position, std::string_view text, const Name* name)
      : type(type), text(text), name(name), position(position) {}

  size_t type;
  std::string_view text;
  const Name* name;  ///< Set for identifiers and keywords.
  Position position;
  bool isNoType = false;  ///< It stands where no type can, so even a typedef name is an ordinary name here.

  Position end() const { return position + text.size(); }

  size_t getType() const override { return type; }
  std::string getText() const override { return std::string(text); }
  std::string toString() const override { return getText(); }
  size_t getStartIndex() const override { return position; }
  size_t getStopIndex() const override { return end() - 1; }
  size_t getChannel() const override { return DEFAULT_CHANNEL; }
  size_t getLine() const override { return 0; }
  size_t getCharPositionInLine() const override { return 0; }
  size_t getTokenIndex() const override { return INVALID_INDEX; }
  antlr4::TokenSource* getTokenSource() const override { return nullptr; }
  antlr4::CharStream* getInputStream() const override { return nullptr; }
};

inline const Token& ours(const antlr4::Token* token) {
  return *static_cast<const Token*>(token);
}

/// Splits the whole text into tokens, the last of them EOF, and takes in the line markers and pragmas.
/// The unit must have no names yet. Text that is no token becomes one that the parser will not accept.
std::vector<Token> tokenize(SourceMap& map, const Options& options, TranslationUnit& unit, Reporter& reporter);

}  // namespace frontend
