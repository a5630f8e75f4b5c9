#include "frontend/parse/indentation.h"

#include <utility>

#include "grammar/SinterLexer.h"

namespace frontend {
namespace {

using Lexer = grammar::SinterLexer;

struct OpenBlock {
  const Token* brace;
  size_t indentation;  ///< Of the line on which the statement with the brace starts.
  bool hasIndentedLine = false;
};

size_t indentationOf(std::string_view line) {
  constexpr size_t tabWidth = 8;
  size_t width = 0;
  for (char blank : line.substr(0, line.find_first_not_of(" \t"))) {
    width += blank == ' ' ? 1 : tabWidth - width % tabWidth;
  }
  return width;
}

bool endsItem(size_t type) {
  return type == Lexer::Semicolon || type == Lexer::LeftBrace || type == Lexer::RightBrace || type == Lexer::Colon;
}

}  // namespace

std::optional<UnclosedBrace> guessUnclosedBrace(TokenStream& tokens, SourceMap& map) {
  std::vector<OpenBlock> blocks;
  size_t indentation = 0;
  uint32_t line = 0;
  for (size_t index = 0; tokens.at(index).type != Token::EOF; ++index) {
    const Token& token = tokens.at(index);
    if (map.isInSystemHeader(token.position)) continue;
    uint32_t previousLine = std::exchange(line, map.locate(token.position).line);
    bool startsLine = line != previousLine;
    bool closes = token.type == Lexer::RightBrace;
    if (startsLine && (index == 0 || endsItem(tokens.at(index - 1).type) || closes || token.type == Lexer::LeftBrace)) {
      indentation = indentationOf(map.place(token.position).lineText);
      bool isLabel = token.type == Lexer::Case || tokens.at(index + 1).type == Lexer::Colon;
      if (!blocks.empty() && !isLabel) {
        OpenBlock& block = blocks.back();
        bool hasLeft = closes ? indentation < block.indentation : indentation <= block.indentation;
        if (hasLeft && (block.hasIndentedLine || closes)) return UnclosedBrace{block.brace, &token};
        block.hasIndentedLine |= indentation > block.indentation;
      }
    }
    if (token.type == Lexer::LeftBrace) blocks.push_back({&token, indentation});
    if (closes && !blocks.empty()) blocks.pop_back();
  }
  return std::nullopt;
}

}  // namespace frontend
