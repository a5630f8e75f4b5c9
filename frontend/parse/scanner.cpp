#include "frontend/parse/scanner.h"

#include <algorithm>
#include <array>
#include <vector>

#include "grammar/SinterLexer.h"

namespace frontend {
namespace {

using Lexer = grammar::SinterLexer;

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

}  // namespace

void scan(std::string_view text,
          const std::function<void(size_t type, Position position, std::string_view match)>& take) {
  ByteStream bytes(text);
  Lexer lexer(&bytes);
  Matcher matcher(lexer);
  for (Position start = 0; start < text.size(); start = bytes.index()) {
    size_t type = matcher.match(&bytes, Lexer::DEFAULT_MODE);
    take(type, start, text.substr(start, bytes.index() - start));
  }
}

}  // namespace frontend
