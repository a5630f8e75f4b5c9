#include "frontend/preprocess/macros.h"

#include <fmt/core.h>

#include <algorithm>

#include "frontend/preprocess/messages.h"

namespace frontend::preprocessor {
namespace {
using support::Warning;

constexpr std::string_view variadicName = "__VA_ARGS__";

constexpr std::pair<std::string_view, Builtin> builtins[] = {
    {"__FILE__", Builtin::File},
    {"__FILE_NAME__", Builtin::FileName},
    {"__BASE_FILE__", Builtin::BaseFile},
    {"__LINE__", Builtin::Line},
    {"__COUNTER__", Builtin::Counter},
    {"__INCLUDE_LEVEL__", Builtin::IncludeLevel},
    {"__DATE__", Builtin::Date},
    {"__TIME__", Builtin::Time},
    {"__TIMESTAMP__", Builtin::Timestamp},
    {"__has_attribute", Builtin::HasAttribute},
    {"__has_builtin", Builtin::HasBuiltin},
    {"__has_include", Builtin::Operator},
    {"__has_include_next", Builtin::Operator},
    {"_Pragma", Builtin::Operator},
};

/// Reads one definition. Each step returns false after an error.
class MacroParser {
 public:
  MacroParser(TokenSpan line, bool isAssembly, Messages& messages)
      : line_(line), isAssembly_(isAssembly), messages_(messages) {}

  std::optional<Macro> run() {
    macro_.name = take();
    macro_.isFunction = peek().is("(") && !peek().followsSpace;
    if (macro_.isFunction && !readParameters()) return std::nullopt;
    macro_.body.assign(line_.begin() + at_, line_.end());
    if (!macro_.isFunction && !peek().isEnd() && !peek().followsSpace) {
      messages_.warning(Warning::InvalidPpToken, peek().origin, "a space must follow the name of a macro");
    }
    macro_.pieces.reserve(macro_.body.size());
    if (!readPieces(line_.size(), macro_.isVariadic)) return std::nullopt;
    return std::move(macro_);
  }

 private:
  Token peek() const { return at_ < line_.size() ? line_[at_] : Token{.text = {}, .origin = line_.back().origin}; }

  Token take() {
    Token token = peek();
    ++at_;
    return token;
  }

  bool accept(std::string_view text) {
    bool found = peek().is(text);
    if (found) ++at_;
    return found;
  }

  bool fail(const Token& token, std::string_view message) {
    messages_.error(token.origin, message);
    return false;
  }

  bool readParameters() {
    take();
    if (accept(")")) return true;
    do {
      Token name = take();
      if (!name.isIdentifier() && !name.is("...")) return fail(name, "expected the name of a parameter");
      if (name.is(variadicName)) return fail(name, "'__VA_ARGS__' cannot be the name of a parameter");
      macro_.isVariadic = name.is("...") || accept("...");
      if (macro_.isVariadic && !name.is("...")) {
        messages_.warning(Warning::Pedantic, name.origin, "ISO C has no names for a macro's '...'");
      }
      macro_.parameters.push_back(name.is("...") ? variadicName : name.text);
      if (!parameterNumbers_.emplace(macro_.parameters.back(), macro_.parameters.size() - 1).second) {
        return fail(name, fmt::format("there are two parameters named '{}'", name.text));
      }
    } while (!macro_.isVariadic && accept(","));
    return accept(")") || fail(peek(), "expected ')' after the macro's parameters");
  }

  uint32_t parameterNamed(const Token& token) const {
    auto found = parameterNumbers_.find(token.text);
    return found != parameterNumbers_.end() ? found->second : Piece::noParameter;
  }

  /// Reads the tokens up to `end`.
  bool readPieces(size_t end, bool allowsOptional) {
    while (at_ < end) {
      if (peek().isPaste()) return fail(peek(), "'##' needs a token on each side");
      size_t index = macro_.pieces.size();
      if (!readPiece(allowsOptional)) return false;
      while (at_ + 1 < end && peek().isPaste()) {
        take();
        macro_.pieces[index].isPasted = true;
      }
    }
    return true;
  }

  bool readPiece(bool allowsOptional) {
    auto isOptional = [&](const Token& token) { return allowsOptional && token.is("__VA_OPT__"); };
    Piece piece = {take()};
    Token operand = piece.token;
    if (macro_.isFunction && piece.token.isHash()) {
      piece.isStringified = parameterNamed(peek()) != Piece::noParameter || isOptional(peek());
      if (!piece.isStringified && !isAssembly_) return fail(piece.token, "'#' must be followed by a macro parameter");
      if (piece.isStringified) operand = take();
    }
    piece.parameter = parameterNamed(operand);
    piece.isOptional = isOptional(operand);
    if (operand.is(variadicName) && piece.parameter == Piece::noParameter) {
      messages_.warning(Warning::InvalidPpToken, operand.origin, "'__VA_ARGS__' needs a macro with a '...' parameter");
    }
    if (operand.kind == Kind::UnclosedLiteral && !isAssembly_) {
      messages_.warning(Warning::InvalidPpToken, operand.origin, "this quote is never closed");
    }
    macro_.pieces.push_back(piece);
    return !piece.isOptional || readOptional(operand);
  }

  bool readOptional(const Token& keyword) {
    if (!accept("(")) return fail(keyword, "expected '(' after '__VA_OPT__'");
    size_t close = at_;
    for (unsigned depth = 1; close < line_.size(); ++close) {
      if (line_[close].is("(")) ++depth;
      if (line_[close].is(")") && --depth == 0) break;
    }
    if (close == line_.size()) return fail(keyword, "the '(' of this '__VA_OPT__' is never closed");
    size_t first = macro_.pieces.size();
    if (!readPieces(close, false)) return false;
    take();
    macro_.pieces[first - 1].optionalPieces = macro_.pieces.size() - first;
    return true;
  }

  TokenSpan line_;
  bool isAssembly_;
  Messages& messages_;
  size_t at_ = 0;
  Macro macro_;
  std::unordered_map<std::string_view, uint32_t> parameterNumbers_;
};

}  // namespace

std::string Macro::definition() const {
  std::string text = fmt::format("#define {}{}", name.text, isFunction ? "(" : "");
  for (const std::string_view& parameter : parameters) {
    if (&parameter != &parameters.front()) text += ',';
    if (parameter != variadicName) text += parameter;
  }
  return fmt::format("{}{}{} {}", text, isVariadic ? "..." : "", isFunction ? ")" : "", spell(body));
}

std::optional<Macro> parseMacro(TokenSpan line, bool isAssembly, Messages& messages) {
  return MacroParser(line, isAssembly, messages).run();
}

MacroTable::MacroTable(Messages& messages) : messages_(messages) {
  for (auto [name, builtin] : builtins) {
    Macro& macro = all_.emplace_back();
    macro.name.text = name;
    macro.builtin = builtin;
    current_[name] = &macro;
  }
}

Macro* MacroTable::find(std::string_view name) const {
  auto found = current_.find(name);
  return found != current_.end() ? found->second : nullptr;
}

const Macro& MacroTable::define(Macro macro) {
  Macro*& slot = current_[macro.name.text];
  if (slot != nullptr && slot->builtin != Builtin::None) {
    messages_.warning(Warning::MacroRedefined, macro.name.origin,
                      fmt::format("the built-in macro '{}' is redefined", macro.name.text));
  } else if (slot != nullptr && slot->definition() != macro.definition()) {
    bool isShown = messages_.warning(Warning::MacroRedefined, macro.name.origin,
                                     fmt::format("the macro '{}' is redefined", macro.name.text));
    if (isShown) messages_.note(slot->name.origin, "the earlier definition is here");
  }
  slot = &all_.emplace_back(std::move(macro));
  return *slot;
}

void MacroTable::undefine(const Token& name) {
  const Macro* macro = find(name.text);
  if (macro != nullptr && macro->builtin != Builtin::None) {
    messages_.warning(Warning::MacroRedefined, name.origin,
                      fmt::format("the built-in macro '{}' is undefined", name.text));
  }
  current_.erase(name.text);
}

void MacroTable::push(const std::string& name) {
  pushed_[name].push_back(find(name));
}

void MacroTable::pop(const std::string& name) {
  std::vector<Macro*>& stack = pushed_[name];
  if (stack.empty()) return;
  current_.erase(name);
  if (Macro* macro = stack.back()) current_[macro->name.text] = macro;
  stack.pop_back();
}

std::string MacroTable::definitions() const {
  std::vector<std::string> lines;
  for (auto [name, macro] : current_) {
    if (macro->builtin == Builtin::None) lines.push_back(macro->definition() + '\n');
  }
  std::ranges::sort(lines);
  std::string text;
  for (const std::string& line : lines) text += line;
  return text;
}

}  // namespace frontend::preprocessor
