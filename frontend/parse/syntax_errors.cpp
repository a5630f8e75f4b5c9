#include "frontend/parse/syntax_errors.h"

#include <fmt/core.h>

#include <algorithm>

#include "frontend/parse/keywords.h"
#include "grammar/SinterParser.h"

namespace frontend {
namespace {

using Grammar = grammar::SinterParser;
using Context = antlr4::ParserRuleContext;

Context* parentOf(const Context* context) {
  return static_cast<Context*>(context->parent);
}

/// Parsing resumes after a statement or declaration in a block, or after a top-level declaration.
bool isItem(const Context* context) {
  return context->getRuleIndex() == Grammar::RuleBlockItem || !context->parent;
}

/// The innermost item around `context`, or null if the parser is between the items of a block.
Context* enclosingItem(Context* context) {
  if (context->getRuleIndex() == Grammar::RuleBlock) return nullptr;
  while (!isItem(context)) context = parentOf(context);
  return context;
}

bool isInMemberList(const Context* context) {
  for (; !isItem(context); context = parentOf(context)) {
    if (context->getRuleIndex() == Grammar::RuleMemberList) return true;
  }
  return false;
}

bool opensParen(size_t type) {
  return type == Grammar::LeftParen || type == Grammar::TypeParen || type == Grammar::EmptyParen;
}

bool canStart(const antlr4::Parser& parser, size_t rule, size_t type) {
  const antlr4::atn::ATN& network = parser.getATN();
  return network.nextTokens(network.ruleToStartState[rule]).contains(type);
}

std::string describe(const Token& token) {
  constexpr size_t longest = 40;
  if (token.type == Token::EOF) return "the end of the file";
  return fmt::format("'{}{}'", token.text.substr(0, longest), token.text.size() > longest ? "..." : "");
}

std::string_view describeUnsupported(std::string_view keyword) {
  if (keyword == "_Atomic") return "an atomic type (_Atomic)";
  if (keyword == "_Complex" || keyword == "_Imaginary") return "a complex type";
  if (keyword == "_Thread_local") return "thread-local storage (_Thread_local)";
  return keyword.starts_with("__asm") ? "inline assembly" : keyword;
}

}  // namespace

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
  size_t type = wanted.contains(size_t{Grammar::LeftParen}) ? size_t{Grammar::LeftParen} : wanted.getMinElement();
  if (wanted.contains(size_t{Grammar::Identifier})) type = Grammar::Identifier;
  if (isNewError() && !explainKnownMistake(*parser)) {
    explainMissingToken(*parser, type);
    // The line most likely lacks only its semicolon, so the next one is worth parsing.
    if (type == Grammar::Semicolon && startsLine(near(0))) return tokens_.LT(1);
  }
  isUnwinding_ = true;
  throw antlr4::InputMismatchException(parser);
}

void SyntaxErrors::recover(antlr4::Parser* parser, std::exception_ptr error) {
  Context* context = parser->getContext();
  if (!isItem(context)) std::rethrow_exception(error);
  isUnwinding_ = false;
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
    parens += opensParen(type) - (type == Grammar::RightParen);
    if (at < error || braces > 0) continue;
    const Token& next = tokens_.at(at + 1);
    if (type == Grammar::Semicolon) done = !isFor || parens <= 0;
    if (type == Grammar::RightBrace) done = startsLine(next) || next.type == Grammar::RightBrace || braces < 0;
    if (next.type == Grammar::Else || (next.type == Grammar::While && tokens_.at(start).text == "do")) done = false;
    if (type == Grammar::Directive && at == start) done = true;
  }
  tokens_.seek(at);
  // What is missing at the end of the file was most likely skipped just now.
  if (near(0).type == Token::EOF) lastErrorIndex_ = at;
}

bool SyntaxErrors::explainKnownMistake(antlr4::Parser& parser) {
  if (explainBadToken(near(0))) return true;
  if (isSysY_ ? explainCInSysY(parser) : explainOutsideCoreC(parser)) return true;
  return explainUnknownType(parser);
}

bool SyntaxErrors::explainBadToken(const Token& token) {
  switch (token.type) {
    case Grammar::Unsupported: reporter_.notCoreC(token.position, describeUnsupported(token.text)); return true;
    case Grammar::WideLiteral: reporter_.notCoreC(token.position, "a wide string or character"); return true;
    case Grammar::UnclosedComment: reporter_.error(token.position, "this comment has no closing */"); return true;
    case Grammar::UnclosedLiteral:
      reporter_.error(token.position, fmt::format("the closing {} is missing from this line", token.text[0]));
      return true;
    case Grammar::Directive:
      if (isSysY_) {
        reporter_.notSysY(token.position, "a preprocessor directive",
                          token.text.starts_with("#include") ? "the library needs no header" : "");
      } else if (token.text.starts_with("#pragma")) {
        reporter_.notCoreC(token.position, "#pragma pack");
      } else {
        reporter_.error(token.position, "'#' can only start a line");
      }
      return true;
    case Grammar::Stray:
      if (token.text[0] > ' ' && token.text[0] < '\x7f') {
        reporter_.error(token.position, fmt::format("'{}' has no meaning here", token.text));
      } else {
        reporter_.error(token.position,
                        "only ASCII characters may appear outside comments and strings; "
                        "look for a full-width or invisible character here");
      }
      return true;
    default: return false;
  }
}

bool SyntaxErrors::explainCInSysY(antlr4::Parser& parser) {
  const Context* item = enclosingItem(parser.getContext());
  size_t error = tokens_.index();
  size_t last = opensParen(near(0).type) ? error + 1 : error;
  for (size_t at = item ? tokens_.indexOf(item->start) : error; at <= last; ++at) {
    const Token& token = tokens_.at(at);
    if (!token.name || !isKeywordOfCAlone(token.text)) continue;
    bool isLoop = token.text == "for" || token.text == "do";
    reporter_.notSysY(token.position, describe(token), isLoop ? "use 'while'" : "");
    return true;
  }
  const Token& sign = near(-2);
  if ((sign.type == Grammar::Plus || sign.type == Grammar::Minus) && near(-1).type == sign.type &&
      near(-1).position == sign.end()) {
    reporter_.notSysY(sign.position, fmt::format("'{0}{0}'", sign.text), fmt::format("write 'x = x {} 1'", sign.text));
    return true;
  }
  return false;
}

bool SyntaxErrors::explainOutsideCoreC(antlr4::Parser& parser) {
  const Context* context = parser.getContext();
  const Token& token = near(0);
  if ((token.type == Grammar::Label || token.type == Grammar::Colon) && isInMemberList(context)) {
    reporter_.notCoreC(token.position, "a bit-field");
    return true;
  }
  for (int offset : {0, -1}) {
    if (near(offset).text != "asm") continue;
    reporter_.notCoreC(near(offset).position, "inline assembly");
    return true;
  }
  if (token.type == Grammar::LeftBrace && near(-1).type == Grammar::LeftParen) {
    reporter_.notCoreC(near(-1).position, "a statement inside an expression");
    return true;
  }
  if (token.type == Grammar::RightBracket && near(-1).type == Grammar::Star && near(-2).type == Grammar::LeftBracket) {
    reporter_.notCoreC(near(-1).position, "a variable-length array");
    return true;
  }
  return false;
}

/// A name where a type belongs shows as two names in a row, or as a parameter list that opens with a name.
bool SyntaxErrors::explainUnknownType(antlr4::Parser& parser) {
  const Context* context = parser.getContext();
  size_t rule = context->getRuleIndex();
  const Context* item = enclosingItem(parser.getContext());
  bool opensParameters = rule == Grammar::RuleDeclaration && near(0).type == Grammar::LeftParen;
  bool wantsType = rule == Grammar::RuleSpecifiers || rule == Grammar::RuleSuffix || rule == Grammar::RuleMemberList ||
                   (rule == Grammar::RuleDeclaration && context->start == &near(0));
  bool isSecondName = item && item->start == &near(-1) && near(0).type == Grammar::Identifier && !startsLine(near(0));
  if (rule == Grammar::RuleForLoop && near(-2).type == Grammar::LeftParen) isSecondName = near(0).name != nullptr;
  if (!opensParameters && !wantsType && !isSecondName) return false;

  int offset = opensParameters - isSecondName;
  const Token& name = near(offset);
  size_t next = near(offset + 1).type;
  if (name.type != Grammar::Identifier) return false;
  if (explainBadToken(near(offset + 1))) return true;
  if (next == Grammar::Identifier || next == Grammar::Star) {
    reporter_.error(name.position, fmt::format("{} is not a type", describe(name)));
    return true;
  }
  if (!opensParameters) return false;
  if (isSysY_) {
    reporter_.error(name.position, fmt::format("the parameter {} needs a type", describe(name)));
  } else {
    reporter_.notCoreC(name.position, "an old-style parameter list", "write a type before each parameter");
  }
  return true;
}

void SyntaxErrors::explainNoAlternative(antlr4::Parser& parser) {
  const Context* context = parser.getContext();
  const Token& token = near(0);
  switch (context->getRuleIndex()) {
    case Grammar::RuleDeclaration:
      if (context->start != &token) {
        return near(-1).name && context->start == &near(-1) ? expected("a name")
                                                            : explainMissingToken(parser, Grammar::Semicolon);
      }
      if (token.type == Grammar::RightBrace) return reporter_.error(token.position, "this '}' has no matching '{'");
      if (token.type == Grammar::Semicolon) return reporter_.error(token.position, "this ';' ends nothing; remove it");
      if (token.type == Grammar::Identifier && opensParen(near(1).type)) {
        return reporter_.error(token.position, "a function needs a result type, and a call belongs inside a function");
      }
      if (canStart(parser, Grammar::RuleStatement, token.type)) {
        return reporter_.error(token.position, "a statement must be inside a function");
      }
      return expected("a declaration or a function");
    case Grammar::RuleBlock:
    case Grammar::RuleStatement:
      if (token.type == Grammar::Else) return reporter_.error(token.position, "this 'else' has no matching 'if'");
      if (canStart(parser, Grammar::RuleDeclaration, token.type)) {
        return reporter_.error(token.position, "a declaration cannot stand here; put it in braces");
      }
      return expected("a statement");
    case Grammar::RuleSpecifiers:
    case Grammar::RuleSuffix: return expected("a type");
    case Grammar::RuleMemberList: return expected("a member");
    case Grammar::RuleDeclarator:
    case Grammar::RuleTagSpecifier: return expected("a name");
    case Grammar::RuleModifier:
    case Grammar::RuleForLoop: return expected("'('");
    default: return expected("an expression");
  }
}

void SyntaxErrors::explainMissingToken(antlr4::Parser& parser, size_t type) {
  const Context* context = parser.getContext();
  if (type == Grammar::Identifier) return expected("a name");
  if (type == Grammar::While) return expected("'while'");
  if (type == Grammar::String) return expected("a string");
  if (type == Grammar::TypeParen) return expected("a type in parentheses");
  std::string spelling(parser.getVocabulary().getLiteralName(type));
  if (type == Grammar::Semicolon) {
    return reporter_.error(near(-1).end(), fmt::format("expected ';' after {}", describe(near(-1))));
  }
  bool isList = context->getRuleIndex() == Grammar::RuleInitializerList ||
                context->getRuleIndex() == Grammar::RuleEnumeratorList ||
                (type == Grammar::RightParen && context->getRuleIndex() == Grammar::RulePostfix);
  expected(isList ? "',' or " + spelling : spelling);
  if (type == Grammar::RightBrace && near(0).type == Token::EOF) {
    reporter_.note(ours(context->start).position, "this '{' is not closed");
  }
}

void SyntaxErrors::expected(std::string_view what) {
  reporter_.error(near(0).position, fmt::format("expected {} before {}", what, describe(near(0))));
}

}  // namespace frontend
