#include "frontend/parse/tokenize.h"

#include <fmt/core.h>

#include <charconv>

#include "frontend/ast/limits.h"
#include "frontend/parse/keywords.h"
#include "frontend/parse/literals.h"
#include "frontend/parse/scanner.h"
#include "grammar/SinterLexer.h"

namespace frontend {
namespace {

using Lexer = grammar::SinterLexer;

constexpr size_t typicalTokenBytes = 3;

size_t bracketOfDigraph(std::string_view digraph) {
  if (digraph == "<:") return Lexer::LeftBracket;
  if (digraph == ":>") return Lexer::RightBracket;
  return digraph == "<%" ? Lexer::LeftBrace : Lexer::RightBrace;
}

/// Turns the lexer's matches into the tokens that the parser expects.
class Tokenizer {
 public:
  Tokenizer(SourceMap& map, Dialect dialect, NameTable& names, Reporter& reporter)
      : map_(map), names_(names), reporter_(reporter), dialect_(dialect) {}

  std::vector<Token> run() {
    internKeywords(names_);
    tokens_.reserve(map_.text().size() / typicalTokenBytes);
    scan(map_.text(), [this](size_t type, Position position, std::string_view text) { add(type, position, text); });
    tokens_.emplace_back(Token::EOF, tokens_.empty() ? 0 : tokens_.back().end(), "", nullptr);
    return std::move(tokens_);
  }

 private:
  void add(size_t type, Position position, std::string_view text) {
    const Name* name = nullptr;
    switch (type) {
      case Lexer::Space:
      case Lexer::Comment: return;
      case Lexer::Directive:
        if (dialect_ == Dialect::C && readDirective(position, text)) return;
        break;
      case Lexer::Identifier:
        name = names_.intern(text);
        type = keywordType(*name, dialect_).value_or(type);
        break;
      case Lexer::Increment:
      case Lexer::Decrement:
        if (dialect_ == Dialect::C) break;
        // In SysY these are two signs.
        type = type == Lexer::Increment ? Lexer::Plus : Lexer::Minus;
        tokens_.emplace_back(type, position++, text.substr(0, 1), nullptr);
        text.remove_prefix(1);
        break;
      case Lexer::Digraph: type = bracketOfDigraph(text); break;
      default: break;
    }
    limitNesting(type, position);
    retagPrevious(type);
    tokens_.emplace_back(type, position, text, name);
  }

  /// Takes in a line marker or a pragma, which is all that the preprocessor leaves.
  bool readDirective(Position position, std::string_view text) {
    if (text.starts_with("#pragma") || text.starts_with("#ident")) return !text.starts_with("#pragma pack");
    uint32_t line = 0;
    size_t open = text.find('"');
    size_t close = text.rfind('"');
    if (!text.starts_with("# ") || open == close) return false;
    if (std::from_chars(text.data() + 2, text.data() + open, line).ec != std::errc()) return false;
    map_.addMarker(position, decodeQuoted(text.substr(open, close - open + 1), position + open, reporter_), line);
    return true;
  }

  void limitNesting(size_t type, Position position) {
    if (type == Lexer::RightParen || type == Lexer::RightBracket || type == Lexer::RightBrace) {
      if (openBrackets_ > 0) --openBrackets_;
    } else if (type == Lexer::LeftParen || type == Lexer::LeftBracket || type == Lexer::LeftBrace) {
      if (++openBrackets_ <= limits::nesting) return;
      reporter_.error(position, fmt::format("brackets are nested more than {} deep", limits::nesting));
      reporter_.stopIfFailed();
    }
  }

  /// Retags the token before one of type `next`, where that alone decides what it is.
  void retagPrevious(size_t next) {
    bool endsLabel = isColonOfLabel(next);
    if (tokens_.empty()) return;
    size_t& previous = tokens_.back().type;
    if (next == Lexer::RightParen && previous == Lexer::LeftParen) previous = Lexer::EmptyParen;
    if (next == Lexer::RightBrace && previous == Lexer::Comma) previous = Lexer::TrailingComma;
    if (endsLabel && previous == Lexer::Identifier) previous = Lexer::Label;
  }

  /// Must see every token. A colon ends a label unless a `?` or a `case` inside the same braces is waiting for it.
  bool isColonOfLabel(size_t type) {
    if (type == Lexer::LeftBrace) colonsOwed_.push_back(0);
    if (type == Lexer::RightBrace && colonsOwed_.size() > 1) colonsOwed_.pop_back();
    unsigned& owed = colonsOwed_.back();
    if (type == Lexer::Question || type == Lexer::Case) ++owed;
    if (type == Lexer::Semicolon) owed = 0;
    if (type != Lexer::Colon) return false;
    if (owed == 0) return true;
    --owed;
    return false;
  }

  SourceMap& map_;
  NameTable& names_;
  Reporter& reporter_;
  Dialect dialect_;
  std::vector<Token> tokens_;
  unsigned openBrackets_ = 0;
  std::vector<unsigned> colonsOwed_{0};  ///< For the file, and for each open brace.
};

}  // namespace

std::vector<Token> tokenize(SourceMap& map, Dialect dialect, NameTable& names, Reporter& reporter) {
  return Tokenizer(map, dialect, names, reporter).run();
}

}  // namespace frontend
