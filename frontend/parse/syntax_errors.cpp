// Getting past a syntax error. What is said about it is in syntax_messages.cpp.

#include "frontend/parse/syntax_errors.h"

#include <utility>

#include "grammar/SinterParser.h"

namespace frontend {

using Grammar = grammar::SinterParser;

bool SyntaxErrors::isItem(const Context* context) {
  return context->getRuleIndex() == Grammar::RuleBlockItem || !context->parent;
}

bool SyntaxErrors::canStart(const antlr4::Parser& parser, size_t rule, size_t type) {
  const antlr4::atn::ATN& network = parser.getATN();
  return network.nextTokens(network.ruleToStartState[rule]).contains(type);
}

const Token& SyntaxErrors::near(int offset) {
  // An index before the start wraps round, and so gives EOF too.
  return tokens_.at(tokens_.index() + offset);
}

bool SyntaxErrors::startsLine(const Token& token) const {
  size_t index = tokens_.indexOf(&token);
  return index == 0 || map_.locate(tokens_.at(index - 1).position).line != map_.locate(token.position).line;
}

bool SyntaxErrors::isNewError() {
  ++count_;
  return std::exchange(lastErrorIndex_, tokens_.index()) != tokens_.index();
}

void SyntaxErrors::reportError(antlr4::Parser* parser, const antlr4::RecognitionException& /*error*/) {
  if (std::exchange(isUnwinding_, true)) return;
  if (isNewError() && !explainKnownMistake(*parser)) explainNoAlternative(*parser);
}

antlr4::Token* SyntaxErrors::recoverInline(antlr4::Parser* parser) {
  antlr4::misc::IntervalSet wanted = parser->getExpectedTokensWithinCurrentRule();
  size_t type = wanted.contains(size_t{Grammar::Identifier}) ? size_t{Grammar::Identifier} : wanted.getMinElement();
  if (isNewError() && !explainKnownMistake(*parser)) {
    explainMissingToken(*parser, type);
    if (std::exchange(lacksOnlySemicolon_, false)) return tokens_.LT(1);
  }
  isUnwinding_ = true;
  throw antlr4::InputMismatchException(parser);
}

void SyntaxErrors::recover(antlr4::Parser* parser, std::exception_ptr error) {
  Context* context = parser->getContext();
  if (!isItem(context)) std::rethrow_exception(error);
  isUnwinding_ = false;
  if (std::exchange(lacksOnlySemicolon_, false) && near(0).type != Grammar::Else) return;
  skipItem(tokens_.indexOf(context->start), !context->parent);
}

/// Keeps a block going past a token that can start no statement.
void SyntaxErrors::sync(antlr4::Parser* parser) {
  if (parser->getContext()->getRuleIndex() != Grammar::RuleBlock) return;
  for (size_t type = near(0).type; type != Grammar::RightBrace && type != Token::EOF; type = near(0).type) {
    if (canStart(*parser, Grammar::RuleBlockItem, type)) return;
    if (isNewError() && !explainKnownMistake(*parser)) explainNoAlternative(*parser);
    skipItem(tokens_.index(), false);
  }
}

/// Skips the rest of the faulty item that began at token `start`.
void SyntaxErrors::skipItem(size_t start, bool isTopLevel) {
  size_t error = tokens_.index();
  bool isFor = tokens_.at(start).text == "for";
  int braces = 0;
  int parens = 0;
  size_t at = start;
  for (bool done = false; !done && tokens_.at(at).type != Token::EOF; ++at) {
    size_t type = tokens_.at(at).type;
    if (type == Grammar::RightBrace && braces == 0 && !isTopLevel) break;
    braces += (type == Grammar::LeftBrace) - (type == Grammar::RightBrace);
    parens += (type == Grammar::LeftParen) - (type == Grammar::RightParen);
    if (at < error || braces > 0) continue;
    const Token& next = tokens_.at(at + 1);
    // The semicolons in a loop's parentheses end nothing; nor does a brace with more on its line, as in `} name;`.
    if (type == Grammar::Semicolon) done = !isFor || parens <= 0;
    if (type == Grammar::RightBrace) done = startsLine(next) || next.type == Grammar::RightBrace || braces < 0;
    bool goesOn = next.type == Grammar::Else || (next.type == Grammar::While && tokens_.at(start).text == "do");
    if (goesOn) done = false;
    if (type == Grammar::Directive && at == start) done = true;
  }
  tokens_.seek(at);
  // What is missing at the end of the file was most likely skipped just now.
  if (near(0).type == Token::EOF) lastErrorIndex_ = at;
}

}  // namespace frontend
