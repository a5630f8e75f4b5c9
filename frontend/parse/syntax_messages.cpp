// What is said about a syntax error. Each explainX() that returns a bool says whether it knew the mistake.

#include <fmt/core.h>

#include "frontend/parse/indentation.h"
#include "frontend/parse/keywords.h"
#include "frontend/parse/syntax_errors.h"
#include "grammar/SinterParser.h"

namespace frontend {
namespace {

using Grammar = grammar::SinterParser;

std::string describe(const Token& token) {
  constexpr size_t longest = 40;
  if (token.type == Token::EOF) return "the end of the file";
  return fmt::format("'{}{}'", token.text.substr(0, longest), token.text.size() > longest ? "..." : "");
}

}  // namespace

/// The innermost item around `context`, or null if the parser is between the items of a block.
const SyntaxErrors::Context* SyntaxErrors::enclosingItem(const Context* context) {
  if (context->getRuleIndex() == Grammar::RuleBlock) return nullptr;
  while (!isItem(context)) context = parentOf(context);
  return context;
}

bool SyntaxErrors::explainKnownMistake(antlr4::Parser& parser) {
  if (explainBadToken(near(0))) return true;
  if (!features_.cKeywords && explainCInSysY(parser)) return true;
  return explainUnknownType(parser) || explainStrayStatement(parser);
}

bool SyntaxErrors::explainBadToken(const Token& token) {
  switch (token.type) {
    case Grammar::Unsupported:
      reporter_.error(token.position,
                      fmt::format("{} ({}) is not supported", describeUnsupported(token.text), token.text));
      return true;
    case Grammar::UnclosedComment: reporter_.error(token.position, "this comment has no closing */"); return true;
    case Grammar::UnclosedLiteral:
      reporter_.error(token.position, fmt::format("the closing {} is missing from this line", token.text[0]));
      return true;
    case Grammar::Directive:
      if (!features_.directives) {
        std::string_view advice = token.text.starts_with("#include") ? "the library needs no header" : "";
        reporter_.error(token.position, notSysY(&Features::directives, "a preprocessor directive", advice));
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
  size_t last = near(0).type == Grammar::LeftParen ? error + 1 : error;
  for (size_t at = item ? tokens_.indexOf(item->start) : error; at <= last; ++at) {
    const Token& token = tokens_.at(at);
    Feature feature = token.type == Grammar::Identifier ? featureOfKeyword(token.text) : nullptr;
    if (!feature) continue;
    bool isLoop = token.text == "for" || token.text == "do";
    reporter_.error(token.position, notSysY(feature, describe(token), isLoop ? "use 'while'" : ""));
    return true;
  }
  const Token& sign = near(-2);
  if ((sign.type == Grammar::Plus || sign.type == Grammar::Minus) && near(-1).type == sign.type &&
      near(-1).position == sign.end()) {
    reporter_.error(sign.position, notSysY(&Features::increment, fmt::format("'{0}{0}'", sign.text),
                                           fmt::format("write 'x = x {} 1'", sign.text)));
    return true;
  }
  return false;
}

/// A name where a type belongs shows as two names in a row, or as a name and a star.
bool SyntaxErrors::explainUnknownType(antlr4::Parser& parser) {
  const Context* context = parser.getContext();
  size_t rule = context->getRuleIndex();
  auto isUnknownType = [&](int offset) {
    size_t next = near(offset + 1).type;
    return near(offset).type == Grammar::Identifier && (next == Grammar::Identifier || next == Grammar::Star);
  };
  // Either the parser wanted a type, or it has taken the suspect for a value or for a name without a type.
  bool wantsType = rule == Grammar::RuleExternal || rule == Grammar::RuleMemberList ||
                   rule == Grammar::RuleParameterList || rule == Grammar::RuleSpecifiers;
  size_t before = near(-2).type;
  const Context* item = enclosingItem(context);
  bool tookName = (item && item->start == &near(-1) && (!item->parent || !startsLine(near(0)))) ||
                  (before == Grammar::LeftParen && (rule == Grammar::RuleSuffix || near(-3).type == Grammar::For)) ||
                  before == Grammar::Static || before == Grammar::Extern || before == Grammar::Const ||
                  before == Grammar::Inline || before == Grammar::Typedef;
  int offset = wantsType ? 0 : -1;
  if ((!wantsType && !tookName) || near(offset).type != Grammar::Identifier) return false;
  if (explainBadToken(near(offset + 1))) return true;
  if (!isUnknownType(offset)) return false;
  reporter_.error(near(offset).position, fmt::format("{} is not a type", describe(near(offset))));
  return true;
}

/// Outside a function, a call or an assignment may have been taken for a declaration without a type.
bool SyntaxErrors::explainStrayStatement(antlr4::Parser& parser) {
  const Context* item = enclosingItem(parser.getContext());
  if (!item || item->parent || item->start->getType() != Grammar::Identifier) return false;
  bool isCall = tokens_.at(tokens_.indexOf(item->start) + 1).type == Grammar::LeftParen;
  reporter_.error(ours(item->start).position,
                  isCall ? "a function needs a result type, and a call belongs inside a function"
                         : "a statement must be inside a function");
  return true;
}

void SyntaxErrors::explainNoAlternative(antlr4::Parser& parser) {
  const Context* context = parser.getContext();
  const Token& token = near(0);
  switch (context->getRuleIndex()) {
    case Grammar::RuleExternal: return explainBadDeclaration(parser);
    case Grammar::RuleDeclarators: return explainMissingToken(parser, Grammar::Semicolon);
    case Grammar::RuleDeclaration:
      return near(-1).name ? expected("a name") : explainMissingToken(parser, Grammar::Semicolon);
    case Grammar::RuleBlock:
    case Grammar::RuleStatement:
      if (context->start != &token && context->getRuleIndex() == Grammar::RuleStatement) {
        return explainMissingToken(parser, Grammar::Semicolon);
      }
      if (token.type == Grammar::Else) return reporter_.error(token.position, "this 'else' has no matching 'if'");
      if (canStart(parser, Grammar::RuleDeclaration, token.type)) {
        return reporter_.error(token.position, "a declaration cannot stand here; put it in braces");
      }
      return expected("a statement");
    case Grammar::RuleSpecifiers:
    case Grammar::RuleParameterList:
    case Grammar::RuleAssociation: return expected("a type");
    case Grammar::RuleSuffix:
    case Grammar::RuleOpenDeclarator: return expected("a type or ')'");
    case Grammar::RuleMemberList: return expected("a member");
    case Grammar::RuleDeclarator:
    case Grammar::RuleTagSpecifier: return expected("a name");
    case Grammar::RuleKeywordStatement: return expected(near(-1).type == Grammar::Goto ? "a label" : "an expression");
    case Grammar::RuleAsmOperand: return expected("a string");
    default: return expected("an expression");
  }
}

void SyntaxErrors::explainBadDeclaration(antlr4::Parser& parser) {
  const Token& token = near(0);
  if (token.type == Grammar::RightBrace) return reporter_.error(token.position, "this '}' has no matching '{'");
  if (canStart(parser, Grammar::RuleStatement, token.type)) {
    return reporter_.error(token.position, "a statement must be inside a function");
  }
  expected("a declaration or a function");
}

void SyntaxErrors::explainMissingToken(antlr4::Parser& parser, size_t type) {
  size_t rule = parser.getContext()->getRuleIndex();
  if (type == Grammar::Identifier) return expected("a name");
  if (type == Grammar::While) return expected("'while'");
  if (type == Grammar::String) return expected("a string");
  if (type == Grammar::RightBrace && near(0).type == Token::EOF) {
    return explainUnclosedBrace(ours(parser.getContext()->start));
  }
  if (type == Grammar::Semicolon) {
    lacksOnlySemicolon_ = startsLine(near(0));
    return reporter_.error(near(-1).end(), fmt::format("expected ';' after {}", describe(near(-1))));
  }
  std::string spelling(parser.getVocabulary().getLiteralName(type));
  bool isList = rule == Grammar::RuleInitializerList || rule == Grammar::RuleEnumeratorList ||
                (type == Grammar::RightParen && rule == Grammar::RulePostfix);
  expected(isList ? "',' or " + spelling : spelling);
}

void SyntaxErrors::explainUnclosedBrace(const Token& innermost) {
  if (std::optional<UnclosedBrace> guess = guessUnclosedBrace(tokens_, map_)) {
    reporter_.error(guess->next->position, "a '}' is missing before this line, to judge by the indentation");
    return reporter_.note(guess->brace->position, "this '{' is not closed");
  }
  expected("'}'");
  reporter_.note(innermost.position, "this '{' is not closed");
}

void SyntaxErrors::expected(std::string_view what) {
  reporter_.error(near(0).position, fmt::format("expected {} before {}", what, describe(near(0))));
}

}  // namespace frontend
