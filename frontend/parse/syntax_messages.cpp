// What is said about a syntax error. Each explainX() that returns a bool says whether it knew the mistake.

#include <fmt/core.h>

#include "frontend/parse/keywords.h"
#include "frontend/parse/syntax_errors.h"
#include "grammar/SinterParser.h"

namespace frontend {
namespace {

using Grammar = grammar::SinterParser;

antlr4::ParserRuleContext* parentOf(const antlr4::ParserRuleContext* context) {
  return static_cast<antlr4::ParserRuleContext*>(context->parent);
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

/// The innermost item around `context`, or null if the parser is between the items of a block.
const SyntaxErrors::Context* SyntaxErrors::enclosingItem(const Context* context) {
  if (context->getRuleIndex() == Grammar::RuleBlock) return nullptr;
  while (!isItem(context)) context = parentOf(context);
  return context;
}

bool SyntaxErrors::isInMemberList(const Context* context) {
  for (; !isItem(context); context = parentOf(context)) {
    if (context->getRuleIndex() == Grammar::RuleMemberList) return true;
  }
  return false;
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

  // The suspect is the token after the parenthesis, the first of the two names, or else the offending token.
  int offset = (opensParameters ? 1 : 0) - (isSecondName ? 1 : 0);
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
    case Grammar::RuleDeclaration: return explainBadDeclaration(parser);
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

void SyntaxErrors::explainBadDeclaration(antlr4::Parser& parser) {
  const antlr4::Token* first = parser.getContext()->start;
  const Token& token = near(0);
  if (first == &near(-1) && near(-1).name) return expected("a name");
  if (first != &token) return explainMissingToken(parser, Grammar::Semicolon);
  if (token.type == Grammar::RightBrace) return reporter_.error(token.position, "this '}' has no matching '{'");
  if (token.type == Grammar::Semicolon) return reporter_.error(token.position, "this ';' ends nothing; remove it");
  if (token.type == Grammar::Identifier && opensParen(near(1).type)) {
    return reporter_.error(token.position, "a function needs a result type, and a call belongs inside a function");
  }
  if (canStart(parser, Grammar::RuleStatement, token.type)) {
    return reporter_.error(token.position, "a statement must be inside a function");
  }
  expected("a declaration or a function");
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
