// The preprocessor's directives, except for the pragmas.
#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "frontend/preprocess/condition.h"
#include "frontend/preprocess/preprocessor.h"

namespace frontend::preprocessor {
namespace {
using support::Warning;

bool opensConditional(const Token& name) {
  return name.is("if") || name.is("ifdef") || name.is("ifndef");
}

bool startsOtherGroup(const Token& name) {
  return name.is("else") || name.is("elif") || name.is("elifdef") || name.is("elifndef");
}

}  // namespace

/// Returns false if the line is text after all, as a comment in assembly is.
bool Preprocessor::carryOutDirective(const Token& hash) {
  using Handler = void (Preprocessor::*)(const Directive&);
  constexpr std::pair<std::string_view, Handler> handlers[] = {
      {"define", &Preprocessor::onDefine},   {"undef", &Preprocessor::onUndef},
      {"include", &Preprocessor::onInclude}, {"include_next", &Preprocessor::onInclude},
      {"endif", &Preprocessor::onEndif},     {"line", &Preprocessor::onLine},
      {"error", &Preprocessor::onMessage},   {"warning", &Preprocessor::onMessage},
      {"pragma", &Preprocessor::onPragma},   {"ident", &Preprocessor::onIdent},
      {"sccs", &Preprocessor::onIdent}};

  Lexer& lexer = current().lexer;
  Token name = Lexer(lexer).nextInLine();
  Handler handler = nullptr;
  for (auto [word, candidate] : handlers) {
    if (name.is(word)) handler = candidate;
  }
  if (opensConditional(name)) handler = &Preprocessor::onIf;
  if (startsOtherGroup(name)) handler = &Preprocessor::onElse;
  bool isMarker = name.kind == Kind::Number && !settings_.isAssembly;
  if (isMarker) handler = &Preprocessor::onLine;
  if (name.isEnd()) return true;
  if (handler == nullptr && settings_.isAssembly) return false;

  if (!isMarker) lexer.nextInLine();
  Directive directive = {hash, name,
                         handler == &Preprocessor::onInclude ? lexer.restOfIncludeLine() : lexer.restOfLine()};
  if (handler == nullptr) {
    messages_.error(name.origin, fmt::format("there is no directive '#{}'", name.text));
  } else {
    (this->*handler)(directive);
  }
  return true;
}

bool Preprocessor::startsWithMacroName(const Directive& directive) {
  const Token& name = directive.operands.empty() ? directive.name : directive.operands.front();
  if (directive.operands.empty() || !name.isIdentifier()) {
    messages_.error(name.origin, fmt::format("'#{}' needs the name of a macro", directive.name.text));
    return false;
  }
  if (name.is("defined")) messages_.error(name.origin, "'defined' cannot be the name of a macro");
  return !name.is("defined");
}

void Preprocessor::expectEnd(const Directive& directive, TokenSpan rest) {
  if (rest.empty()) return;
  messages_.warning(Warning::ExtraTokens, rest.front().origin,
                    fmt::format("the rest of this '#{}' line is ignored", directive.name.text));
}

void Preprocessor::onDefine(const Directive& directive) {
  if (!startsWithMacroName(directive)) return;
  std::optional<Macro> parsed = parseMacro(directive.operands, settings_.isAssembly, messages_);
  if (!parsed) return;
  const Macro& macro = macros_.define(std::move(*parsed));
  if (settings_.listsMacros) result_.macros.push_back({macro.name.text, macro.definition(), macro.name.origin.spot});
  if (settings_.definitions == ShownDefinitions::InPlace) {
    writer_.writeDirective(macro.definition(), directive.hash.origin);
  }
}

void Preprocessor::onUndef(const Directive& directive) {
  if (!startsWithMacroName(directive)) return;
  const Token& name = directive.operands.front();
  expectEnd(directive, TokenSpan(directive.operands).subspan(1));
  macros_.undefine(name);
  if (settings_.definitions == ShownDefinitions::InPlace) {
    writer_.writeDirective(fmt::format("#undef {}", name.text), directive.hash.origin);
  }
}

void Preprocessor::onInclude(const Directive& directive) {
  Tokens operands = expander_.expandAll(directive.operands, directive.name.origin);
  TokenSpan rest = operands;
  std::optional<HeaderName> name = takeHeaderName(rest);
  if (!name || name->text.empty()) {
    const Token& culprit = operands.empty() ? directive.name : operands.front();
    messages_.fatal(culprit.origin, fmt::format("'#{}' needs <FILE> or \"FILE\"", directive.name.text));
  }
  expectEnd(directive, rest);
  include(*name, directive.name.is("include_next"));
}

/// `#line 7 "file"`, and the marker `# 7 "file" 3`.
void Preprocessor::onLine(const Directive& directive) {
  Tokens operands = expander_.expandAll(directive.operands, directive.name.origin);
  Spot end = current().lexer.spot();
  Label label = origins_.labelAt(end);
  std::string_view number = operands.empty() ? "" : operands.front().text;
  auto [stop, problem] = std::from_chars(number.begin(), number.end(), label.line);
  if (problem != std::errc() || stop != number.end() || label.line > INT32_MAX) {
    return messages_.error(directive.name.origin, fmt::format("'#line' needs a line number up to {}", INT32_MAX));
  }
  if (label.line == 0 && directive.name.is("line")) {
    messages_.warning(Warning::Pedantic, directive.name.origin, "ISO C has no line 0");
  }
  if (operands.size() > 1) {
    if (operands[1].kind != Kind::String || !operands[1].text.starts_with('"')) {
      return messages_.error(operands[1].origin, "expected the name of a file in double quotes");
    }
    label.file = origins_.keep(unquote(operands[1].text));
    TokenSpan flags = TokenSpan(operands).subspan(2);
    if (directive.name.is("line")) {
      expectEnd(directive, flags);
    } else {
      label.isSystem = std::ranges::count(flags, "3", &Token::text) > 0;
    }
  }
  origins_.relabelAfter(end, label);
}

void Preprocessor::onMessage(const Directive& directive) {
  std::string message = fmt::format("#{} {}", directive.name.text, spell(directive.operands));
  if (directive.name.is("error")) return messages_.error(directive.name.origin, message);
  messages_.warning(Warning::Cpp, directive.name.origin, message);
}

void Preprocessor::onIdent(const Directive& directive) {
  Tokens operands = expander_.expandAll(directive.operands, directive.name.origin);
  if (operands.size() != 1 || operands.front().kind != Kind::String) {
    return messages_.error(directive.name.origin, fmt::format("'#{}' needs a string", directive.name.text));
  }
  writer_.writeDirective("#ident " + spell(operands), directive.hash.origin);
}

void Preprocessor::onIf(const Directive& directive) {
  Conditional conditional = {directive.name, holds(directive)};
  bool opensFile = current().linesSeen == 1;
  if (opensFile && directive.name.is("ifndef") && directive.operands.size() == 1) {
    conditional.guard = directive.operands.front().text;
  }
  current().conditionals.push_back(conditional);
  if (!conditional.hasTaken) skipGroup();
}

void Preprocessor::onElse(const Directive& directive) {
  if (current().conditionals.empty()) {
    return messages_.error(directive.name.origin, fmt::format("this '#{}' has no '#if'", directive.name.text));
  }
  if (!takesOtherGroup(directive)) skipGroup();
}

/// Carries out `#else` or `#elif`, and says whether the group after it is to be read.
bool Preprocessor::takesOtherGroup(const Directive& directive) {
  Conditional& conditional = current().conditionals.back();
  if (conditional.hasElse) {
    messages_.error(directive.name.origin, fmt::format("this '#{}' comes after '#else'", directive.name.text));
  }
  conditional.guard = {};
  conditional.hasElse = directive.name.is("else");
  if (conditional.hasElse) expectEnd(directive, directive.operands);
  if (conditional.hasTaken) return false;
  conditional.hasTaken = conditional.hasElse || holds(directive);
  return conditional.hasTaken;
}

void Preprocessor::onEndif(const Directive& directive) {
  OpenFile& file = current();
  if (file.conditionals.empty()) return messages_.error(directive.name.origin, "this '#endif' has no '#if'");
  expectEnd(directive, directive.operands);
  std::string_view guard = file.conditionals.back().guard;
  if (!guard.empty() && file.lexer.isAtEnd()) file.found.file->guard = guard;
  file.conditionals.pop_back();
}

bool Preprocessor::holds(const Directive& directive) {
  if (directive.name.text.ends_with("def")) {
    if (!startsWithMacroName(directive)) return false;
    expectEnd(directive, TokenSpan(directive.operands).subspan(1));
    bool isDefined = macros_.find(directive.operands.front().text) != nullptr;
    return isDefined != directive.name.text.ends_with("ndef");
  }
  auto hasHeader = [this](const HeaderName& name, bool isNext) {
    return headers_.find(name, current().found, isNext).file != nullptr;
  };
  return evaluateCondition(
      directive.name, directive.operands,
      {expander_, macros_, messages_, options_.unsignedChar, settings_.target.hasUnsignedWchar, hasHeader});
}

/// Passes over lines up to the group of the innermost conditional that is to be read, or past its `#endif`.
void Preprocessor::skipGroup() {
  Lexer& lexer = current().lexer;
  size_t depth = 0;
  for (Token token = lexer.next(); !token.isEnd(); token = lexer.next()) {
    if (!token.startsLine || !token.isHash()) continue;
    Token name = lexer.nextInLine();
    if (opensConditional(name)) {
      ++depth;
    } else if (name.is("endif")) {
      if (depth-- == 0) return onEndif({token, name, lexer.restOfLine()});
    } else if (depth == 0 && startsOtherGroup(name)) {
      if (takesOtherGroup({token, name, lexer.restOfLine()})) return;
    } else if (name.is("include")) {
      lexer.restOfIncludeLine();
    }
  }
}

}  // namespace frontend::preprocessor
