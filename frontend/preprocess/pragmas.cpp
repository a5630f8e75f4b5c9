// The pragmas that the preprocessor obeys itself. All others go on to the compiler.
#include <fmt/core.h>

#include "frontend/preprocess/preprocessor.h"

namespace frontend::preprocessor {
namespace {

/// The contents of the string in `("text")` or `"text"`.
std::optional<std::string> stringOperand(TokenSpan operands) {
  if (operands.size() == 3 && operands[0].is("(") && operands[2].is(")")) operands = operands.subspan(1, 1);
  if (operands.size() != 1 || operands.front().kind != Kind::String) return std::nullopt;
  return unquote(operands.front().text);
}

}  // namespace

void Preprocessor::onPragma(const Directive& directive) {
  if (obeyPragma(directive)) return;
  Tokens operands = directive.operands;
  bool expandsMacros = !operands.empty() && (operands[0].is("message") || operands[0].is("redefine_extname"));
  if (expandsMacros) operands = expander_.expandAll(directive.operands, directive.name.origin);
  writer_.writeDirective("#pragma " + spell(operands), directive.hash.origin);
}

/// `_Pragma("text")` means `#pragma text`.
void Preprocessor::readPragmaOperator(const Token& keyword) {
  Tokens operand = {expander_.next(), expander_.next(), expander_.next()};
  std::optional<std::string> text = stringOperand(operand);
  if (!text) return messages_.error(keyword.origin, "'_Pragma' needs a string in parentheses");
  Directive directive = {keyword, keyword, {}};
  directive.operands = Lexer(origins_.keep(std::move(*text)), operand[1].origin.spot, false, messages_).restOfLine();
  for (Token& token : directive.operands) token.origin = keyword.origin;
  onPragma(directive);
}

/// Returns whether that is the end of it.
bool Preprocessor::obeyPragma(const Directive& directive) {
  if (directive.operands.empty()) return true;
  const Token& name = directive.operands.front();
  TokenSpan rest = TokenSpan(directive.operands).subspan(1);
  if (name.is("GCC") && !rest.empty()) return obeyGccPragma(rest.front(), rest.subspan(1));
  if (name.is("once")) {
    headers_.includeOnce(*current().found.file);
    return true;
  }
  if (!name.is("push_macro") && !name.is("pop_macro")) return false;
  std::optional<std::string> macro = stringOperand(rest);
  if (!macro) {
    messages_.error(name.origin, fmt::format("'#pragma {}' needs (\"NAME\")", name.text));
  } else if (name.is("push_macro")) {
    macros_.push(*macro);
  } else {
    macros_.pop(*macro);
  }
  return true;
}

bool Preprocessor::obeyGccPragma(const Token& name, TokenSpan operands) {
  if (name.is("system_header")) {
    if (open_.size() == 1) return true;
    Spot end = current().lexer.spot();
    Label label = origins_.labelAt(end);
    origins_.relabelAfter(end, {label.file, label.line + 1, true, label.includedAt});
    current().found.isSystem = true;
  } else if (name.is("poison")) {
    for (const Token& token : operands) {
      if (token.isIdentifier()) poisoned_.insert(token.text);
    }
  } else if (name.is("error")) {
    messages_.error(name.origin, stringOperand(operands).value_or(spell(operands)));
  } else if (name.is("warning")) {
    messages_.warning(support::Warning::Cpp, name.origin, stringOperand(operands).value_or(spell(operands)));
  } else {
    if (name.is("diagnostic")) messages_.diagnosticPragma(spell(operands));
    return false;
  }
  return true;
}

}  // namespace frontend::preprocessor
