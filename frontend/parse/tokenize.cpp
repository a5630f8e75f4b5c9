#include "frontend/parse/tokenize.h"

#include <fmt/core.h>

#include <charconv>

#include "frontend/ast/limits.h"
#include "frontend/parse/keywords.h"
#include "frontend/parse/literals.h"
#include "frontend/parse/pragmas.h"
#include "frontend/parse/scanner.h"
#include "frontend/parse/unicode.h"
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

bool isUnusual(unsigned char byte) {
  return byte == '$' || byte == '\\' || byte >= 0x7F;
}

/// The name with its `\u` escapes as UTF-8; nothing if it holds something that is no letter.
std::optional<std::string> spellUnusualName(std::string_view text) {
  std::string name;
  for (size_t escape = text.find('\\'); escape != std::string_view::npos; escape = text.find('\\')) {
    name += text.substr(0, escape);
    text.remove_prefix(escape + 1);
    std::optional<char32_t> code = takeUniversalName(text);
    if (!code || *code == '@' || *code == '`') return std::nullopt;
    name += toUtf8(*code);
  }
  std::optional<std::u32string> codes = fromUtf8(name += text);
  auto isAllowed = [](char32_t code) { return code < 0x7F || isLetter(code); };
  return codes && std::ranges::all_of(*codes, isAllowed) ? std::optional(name) : std::nullopt;
}

/// Turns the lexer's matches into the tokens that the parser expects.
class Tokenizer {
 public:
  Tokenizer(SourceMap& map, const Options& options, TranslationUnit& unit, Reporter& reporter)
      : map_(map),
        unit_(unit),
        reporter_(reporter),
        keywords_(internKeywords(unit, options)),
        pragmas_(unit, reporter) {}

  std::vector<Token> run() {
    tokens_.reserve(map_.text().size() / typicalTokenBytes);
    scan(map_.text(), [this](size_t type, Position position, std::string_view text) { take(type, position, text); });
    tokens_.emplace_back(Token::EOF, tokens_.empty() ? 0 : tokens_.back().end(), "", nullptr);
    return std::move(tokens_);
  }

 private:
  /// From `__extension__` to the end of the declaration or the brackets that it stands in.
  struct Extension {
    Position start;
    unsigned depth;
  };

  void take(size_t type, Position position, std::string_view text) {
    switch (type) {
      case Lexer::Space:
      case Lexer::Comment: return;
      case Lexer::Identifier: return takeWord(position, text);
      case Lexer::Digraph: return add(bracketOfDigraph(text), position, text);
      case Lexer::At: return add(unit_.features.tensors ? type : size_t{Lexer::Stray}, position, text);
      case Lexer::Directive:
        if (unit_.features.directives && readDirective(position, text)) return;
        break;
      case Lexer::Increment:
      case Lexer::Decrement:
        if (unit_.features.increment) break;
        type = type == Lexer::Increment ? Lexer::Plus : Lexer::Minus;
        add(type, position, text.substr(0, 1));
        return add(type, position + 1, text.substr(1));
      default: break;
    }
    add(type, position, text);
  }

  void takeWord(Position position, std::string_view text) {
    size_t unusual = std::ranges::find_if(text, isUnusual) - text.begin();
    if (unusual < text.size()) return takeUnusualWord(position, text, unusual);
    const Name* name = unit_.names.intern(text);
    size_t type = name->id < keywords_.size() ? keywords_[name->id] : size_t{Lexer::Identifier};
    // `tensor` is a keyword only before a type, where no name can stand.
    bool isTensorType = unit_.features.tensors && (type == Lexer::Int || type == Lexer::Float);
    if (isTensorType && !tokens_.empty() && tokens_.back().text == "tensor") tokens_.back().type = Lexer::Tensor;
    if (type != Lexer::Extension) return add(type, position, text, name);
    if (!extension_) extension_ = {position, openBrackets_};
  }

  void takeUnusualWord(Position position, std::string_view text, size_t unusual) {
    if (std::optional<std::string> name = unit_.features.unusualNames ? spellUnusualName(text) : std::nullopt) {
      return add(Lexer::Identifier, position, text, unit_.names.intern(unit_.arena.copy(*name)));
    }
    if (unusual > 0) takeWord(position, text.substr(0, unusual));
    add(Lexer::Stray, position + unusual, text.substr(unusual, 1));
  }

  void add(size_t type, Position position, std::string_view text, const Name* name = nullptr) {
    countBrackets(type, position);
    tokens_.emplace_back(type, position, text, name);
    if (!extension_ || openBrackets_ >= extension_->depth + (type == Lexer::Semicolon)) return;
    reporter_.allowExtensions(extension_->start, position + 1);
    extension_.reset();
  }

  /// Takes in a line marker or a pragma, which is all that the preprocessor leaves.
  bool readDirective(Position position, std::string_view text) {
    constexpr std::string_view pragma = "#pragma";
    if (text.starts_with(pragma)) pragmas_.read(position, text.substr(pragma.size()));
    if (text.starts_with(pragma) || text.starts_with("#ident")) return true;
    uint32_t line = 0;
    size_t open = text.find('"');
    size_t close = text.rfind('"');
    if (!text.starts_with("# ") || open == close) return false;
    if (std::from_chars(text.data() + 2, text.data() + open, line).ec != std::errc()) return false;
    std::string file = decodeQuoted(text.substr(open, close - open + 1), position + open, reporter_);
    map_.addMarker(position, file, line, text.substr(close + 1));
    return true;
  }

  void countBrackets(size_t type, Position position) {
    if (type == Lexer::RightParen || type == Lexer::RightBracket || type == Lexer::RightBrace) {
      if (openBrackets_ > 0) --openBrackets_;
    } else if (type == Lexer::LeftParen || type == Lexer::LeftBracket || type == Lexer::LeftBrace) {
      if (++openBrackets_ <= limits::nesting) return;
      reporter_.error(position, fmt::format("brackets are nested more than {} deep", limits::nesting));
      reporter_.stopIfFailed();
    }
  }

  SourceMap& map_;
  TranslationUnit& unit_;
  Reporter& reporter_;
  std::vector<size_t> keywords_;
  PragmaReader pragmas_;
  std::vector<Token> tokens_;
  unsigned openBrackets_ = 0;
  std::optional<Extension> extension_;
};

}  // namespace

std::vector<Token> tokenize(SourceMap& map, const Options& options, TranslationUnit& unit, Reporter& reporter) {
  return Tokenizer(map, options, unit, reporter).run();
}

}  // namespace frontend
