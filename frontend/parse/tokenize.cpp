#include "frontend/parse/tokenize.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "frontend/ast/limits.h"
#include "frontend/parse/keywords.h"
#include "frontend/parse/literals.h"
#include "grammar/SinterLexer.h"

namespace frontend {
namespace {

using Lexer = grammar::SinterLexer;

struct Keyword {
  std::string_view spelling;
  size_t type;
};

/// SysY has the first `sysyKeywordCount` of these.
constexpr size_t sysyKeywordCount = 10;
constexpr auto keywords = std::to_array<Keyword>({
    {"break", Lexer::Break},
    {"const", Lexer::Const},
    {"continue", Lexer::Continue},
    {"else", Lexer::Else},
    {"float", Lexer::Float},
    {"if", Lexer::If},
    {"int", Lexer::Int},
    {"return", Lexer::Return},
    {"void", Lexer::Void},
    {"while", Lexer::While},
    {"auto", Lexer::Auto},
    {"case", Lexer::Case},
    {"char", Lexer::Char},
    {"default", Lexer::Default},
    {"do", Lexer::Do},
    {"double", Lexer::Double},
    {"enum", Lexer::Enum},
    {"extern", Lexer::Extern},
    {"for", Lexer::For},
    {"goto", Lexer::Goto},
    {"inline", Lexer::Inline},
    {"long", Lexer::Long},
    {"register", Lexer::Register},
    {"restrict", Lexer::Restrict},
    {"short", Lexer::Short},
    {"signed", Lexer::Signed},
    {"sizeof", Lexer::Sizeof},
    {"static", Lexer::Static},
    {"struct", Lexer::Struct},
    {"switch", Lexer::Switch},
    {"typedef", Lexer::Typedef},
    {"union", Lexer::Union},
    {"unsigned", Lexer::Unsigned},
    {"volatile", Lexer::Volatile},
    {"_Alignas", Lexer::Alignas},
    {"_Alignof", Lexer::Alignof},
    {"_Bool", Lexer::Bool},
    {"_Noreturn", Lexer::Noreturn},
    {"_Static_assert", Lexer::StaticAssert},
    {"__builtin_va_arg", Lexer::VaArg},
    {"_Atomic", Lexer::Unsupported},
    {"_Complex", Lexer::Unsupported},
    {"_Generic", Lexer::Unsupported},
    {"_Imaginary", Lexer::Unsupported},
    {"_Thread_local", Lexer::Unsupported},
    {"__asm", Lexer::Unsupported},
    {"__asm__", Lexer::Unsupported},
    {"__attribute__", Lexer::Unsupported},
    {"__int128", Lexer::Unsupported},
    {"__typeof__", Lexer::Unsupported},
});

constexpr size_t asciiCount = 128;

/// What the lexer sees in place of each byte. It works out each move the first time it is needed, slowly, and
/// remembers it only for ASCII; so bytes that no lexer rule tells apart all pose as one ASCII character.
constexpr std::array<uint8_t, 256> standIns = [] {
  constexpr std::string_view distinct = "eEpPxXuUL08";
  std::array<uint8_t, 256> table{};
  for (size_t byte = 0; byte < table.size(); ++byte) {
    table[byte] = std::min(byte, asciiCount - 1);
    if (distinct.find(static_cast<char>(byte)) != std::string_view::npos) continue;
    if ((byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || byte == '_') table[byte] = 'a';
    if (byte >= '0' && byte <= '9') table[byte] = '1';
  }
  return table;
}();

/// ANTLR's matcher with its known moves in a plain table, in front of its own locked hash maps.
class Matcher final : public antlr4::atn::LexerATNSimulator {
 public:
  explicit Matcher(Lexer& lexer)
      : LexerATNSimulator(&lexer, lexer.getATN(), lexer.getInterpreter<LexerATNSimulator>()->_decisionToDFA,
                          lexer.getInterpreter<LexerATNSimulator>()->getSharedContextCache()) {}

 private:
  antlr4::dfa::DFAState* getExistingTargetState(antlr4::dfa::DFAState* from, size_t symbol) override {
    if (symbol >= asciiCount) return nullptr;
    size_t state = from->stateNumber;
    if (state >= moves_.size()) moves_.resize(state + 1);
    antlr4::dfa::DFAState*& move = moves_[state][symbol];
    if (!move) move = LexerATNSimulator::getExistingTargetState(from, symbol);
    return move;
  }

  std::vector<std::array<antlr4::dfa::DFAState*, asciiCount>> moves_;
};

/// Feeds bytes to the lexer without decoding them, so that comments and strings may be in any encoding.
class ByteStream final : public antlr4::CharStream {
 public:
  explicit ByteStream(std::string_view text) : text_(text) {}

  size_t LA(ssize_t ahead) override {
    size_t at = next_ + (ahead > 0 ? ahead - 1 : ahead);
    return at < text_.size() ? standIns[static_cast<unsigned char>(text_[at])] : EOF;
  }
  void consume() override { ++next_; }
  size_t index() override { return next_; }
  void seek(size_t index) override { next_ = index; }
  size_t size() override { return text_.size(); }
  ssize_t mark() override { return -1; }
  void release(ssize_t /*marker*/) override {}
  std::string getSourceName() const override { return {}; }
  std::string toString() const override { return std::string(text_); }
  std::string getText(const antlr4::misc::Interval& range) override {
    return std::string(text_.substr(range.a, range.length()));
  }

 private:
  std::string_view text_;
  size_t next_ = 0;
};

class Tokenizer {
 public:
  Tokenizer(SourceMap& map, Dialect dialect, NameTable& names, Reporter& reporter)
      : map_(map), names_(names), reporter_(reporter), isSysY_(dialect == Dialect::SysY) {
    // Keywords are interned first, so that a name's id indexes the table of keywords.
    for (const Keyword& keyword : keywords) names_.intern(keyword.spelling);
  }

  std::vector<Token> run() {
    std::string_view text = map_.text();
    ByteStream bytes(text);
    Lexer lexer(&bytes);
    Matcher matcher(lexer);
    tokens_.reserve(text.size() / 3);
    for (Position start = 0; start < text.size(); start = bytes.index()) {
      size_t type = matcher.match(&bytes, Lexer::DEFAULT_MODE);
      add(type, start, text.substr(start, bytes.index() - start));
    }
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
        if (!isSysY_ && readDirective(position, text)) return;
        break;
      case Lexer::Identifier:
        name = names_.intern(text);
        if (name->id < (isSysY_ ? sysyKeywordCount : keywords.size())) type = keywords[name->id].type;
        break;
      case Lexer::Increment:
      case Lexer::Decrement:
        if (!isSysY_) break;
        type = type == Lexer::Increment ? Lexer::Plus : Lexer::Minus;
        tokens_.emplace_back(type, position++, text.substr(0, 1), nullptr);
        text.remove_prefix(1);
        break;
      case Lexer::Digraph:
        if (text == "<:" || text == ":>") type = text == "<:" ? Lexer::LeftBracket : Lexer::RightBracket;
        if (text == "<%" || text == "%>") type = text == "<%" ? Lexer::LeftBrace : Lexer::RightBrace;
        break;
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
  bool isSysY_;
  std::vector<Token> tokens_;
  unsigned openBrackets_ = 0;
  std::vector<unsigned> colonsOwed_{0};  ///< For the file, and for each open brace.
};

}  // namespace

bool isKeywordOfCAlone(std::string_view word) {
  return std::any_of(keywords.begin() + sysyKeywordCount, keywords.end(),
                     [&](const Keyword& keyword) { return keyword.spelling == word; });
}

std::vector<Token> tokenize(SourceMap& map, Dialect dialect, NameTable& names, Reporter& reporter) {
  return Tokenizer(map, dialect, names, reporter).run();
}

}  // namespace frontend
