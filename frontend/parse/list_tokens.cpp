// --emit=tokens.

#include <fmt/core.h>

#include "frontend/parse/literals.h"
#include "frontend/parse/parse.h"
#include "frontend/parse/syntax_errors.h"
#include "grammar/SinterLexer.h"

namespace frontend {
namespace {

using Lexer = grammar::SinterLexer;

std::string_view kindOf(const Token& token, const TranslationUnit& unit, Reporter& reporter) {
  switch (token.type) {
    case Lexer::Identifier: return "identifier";
    case Lexer::Number:
      return readNumber(token.text, token.position, unit, reporter).type->isFloating() ? "float" : "integer";
    case Lexer::Character: return "character";
    case Lexer::String: return "string";
    default: return token.name ? "keyword" : "punctuator";
  }
}

}  // namespace

std::string listTokens(SourceMap& map, const Options& options, TranslationUnit& unit, Reporter& reporter) {
  TokenStream tokens(tokenize(map, options, unit, reporter));
  SyntaxErrors errors(tokens, map, unit.features, reporter);
  std::string text;
  for (size_t index = 0; tokens.at(index).type != Token::EOF; ++index) {
    const Token& token = tokens.at(index);
    if (map.isInSystemHeader(token.position) && map.locate(token.position).file != 0) continue;
    if (errors.explainBadToken(token)) continue;
    support::Location at = map.locate(token.position);
    if (at.file != 0) text += map.files()[at.file] + ':';
    text += fmt::format("{}:{} {} {}\n", at.line, at.column, kindOf(token, unit, reporter), token.text);
  }
  return text;
}

}  // namespace frontend
