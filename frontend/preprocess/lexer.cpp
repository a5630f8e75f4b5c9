#include "frontend/preprocess/lexer.h"

#include <algorithm>

#include "frontend/ast/source_map.h"
#include "frontend/preprocess/messages.h"

namespace frontend::preprocessor {
namespace {

constexpr size_t npos = std::string_view::npos;

/// The byte at `index`, or zero past the end.
char byteAt(std::string_view text, size_t index) {
  return index < text.size() ? text[index] : '\0';
}

bool isDigit(char byte) {
  return byte >= '0' && byte <= '9';
}

bool isBlank(char byte) {
  return byte == ' ' || byte == '\t' || byte == '\f' || byte == '\v';
}

/// The length of the line end at `index`, or 0.
size_t lineEndAt(std::string_view text, size_t index) {
  if (byteAt(text, index) == '\r') return byteAt(text, index + 1) == '\n' ? 2 : 1;
  return byteAt(text, index) == '\n' ? 1 : 0;
}

/// What the trigraph at `index` stands for, or zero.
char trigraphAt(std::string_view text, size_t index) {
  constexpr std::string_view thirds = "=(/)'<!>-";
  constexpr std::string_view meanings = "#[\\]^{|}~";
  if (text[index] != '?' || byteAt(text, index + 1) != '?') return '\0';
  return byteAt(meanings, thirds.find(byteAt(text, index + 2)));
}

/// Whether a letter stands at `index`. Every byte above ASCII counts as one, and so does the start of `\u00e9`.
bool isLetterAt(std::string_view text, size_t index, bool isAssembly) {
  char byte = byteAt(text, index);
  if ((byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || byte == '_') return true;
  if (static_cast<unsigned char>(byte) > 0x7F) return true;
  if (isAssembly) return false;
  return byte == '$' || (byte == '\\' && (byteAt(text, index + 1) == 'u' || byteAt(text, index + 1) == 'U'));
}

size_t numberLength(std::string_view text, bool isAssembly) {
  for (size_t at = 1;; ++at) {
    char byte = byteAt(text, at);
    char before = text[at - 1];
    bool isExponentSign =
        (byte == '+' || byte == '-') && (before == 'e' || before == 'E' || before == 'p' || before == 'P');
    if (!isDigit(byte) && byte != '.' && !isExponentSign && !isLetterAt(text, at, isAssembly)) return at;
  }
}

/// The literal whose opening quote is at `open`.
Lexeme literal(std::string_view text, size_t open) {
  size_t at = open + 1;
  for (; at < text.size() && text[at] != '\n'; ++at) {
    if (text[at] == text[open]) return {text[open] == '"' ? Kind::String : Kind::Character, at + 1};
    if (text[at] == '\\' && at + 1 < text.size() && text[at + 1] != '\n') ++at;
  }
  return {Kind::UnclosedLiteral, at};
}

Lexeme identifierOrLiteral(std::string_view text, bool isAssembly) {
  size_t length = 1;
  while (isLetterAt(text, length, isAssembly) || isDigit(byteAt(text, length))) ++length;
  char next = byteAt(text, length);
  if (next == '"' || next == '\'') {
    std::string_view prefix = text.substr(0, length);
    if (prefix == "L" || prefix == "u" || prefix == "U" || (prefix == "u8" && next == '"')) {
      return literal(text, length);
    }
  }
  return {Kind::Identifier, length};
}

Lexeme punctuator(std::string_view text) {
  constexpr std::string_view neverLonger = "()[]{},;?~";
  constexpr std::string_view longerOnes[] = {
      "%:%:", "...", "<<=", ">>=", "->", "++", "--", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||",
      "*=",   "/=",  "%=",  "+=",  "-=", "&=", "^=", "|=", "##", "<:", ":>", "<%", "%>", "%:"};
  constexpr std::string_view mayBeLonger = ".&*+-!/%<>^|:=#";
  if (neverLonger.find(text[0]) != npos) return {Kind::Punctuator, 1};
  for (std::string_view longer : longerOnes) {
    if (longer[0] == text[0] && text.starts_with(longer)) return {Kind::Punctuator, longer.size()};
  }
  return {mayBeLonger.find(text[0]) != npos ? Kind::Punctuator : Kind::Other, 1};
}

}  // namespace

const SourceText& joinLines(std::string_view bytes, bool trigraphs, Origins& origins) {
  bytes = withoutByteOrderMark(bytes);
  std::string text(bytes.size(), '\0');
  std::vector<uint32_t> rowStarts{0};
  uint32_t length = 0;
  for (size_t at = 0; at < bytes.size(); ++at) {
    char byte = bytes[at];
    if (char meaning = trigraphs ? trigraphAt(bytes, at) : '\0') {
      byte = meaning;
      at += 2;
    }
    if (byte == '\\') {
      size_t next = at + 1;
      while (isBlank(byteAt(bytes, next))) ++next;
      if (size_t lineEnd = lineEndAt(bytes, next)) {
        at = next + lineEnd - 1;
        rowStarts.push_back(length);
        continue;
      }
    } else if (byte == '\n' || byte == '\r') {
      at += lineEndAt(bytes, at) - 1;
      byte = '\n';
      rowStarts.push_back(length + 1);
    }
    text[length++] = byte;
  }
  text.resize(length);
  return origins.keep(SourceText{origins.keep(std::move(text)), std::move(rowStarts)});
}

Lexeme firstToken(std::string_view text, bool isAssembly) {
  if (isLetterAt(text, 0, isAssembly)) return identifierOrLiteral(text, isAssembly);
  if (isDigit(text[0]) || (text[0] == '.' && isDigit(byteAt(text, 1)))) {
    return {Kind::Number, numberLength(text, isAssembly)};
  }
  return text[0] == '"' || text[0] == '\'' ? literal(text, 0) : punctuator(text);
}

Token Lexer::next() {
  skipSpace(true);
  return takeToken();
}

Token Lexer::nextInLine() {
  skipSpace(false);
  return takeToken();
}

Tokens Lexer::restOfLine() {
  Tokens tokens;
  for (Token token = nextInLine(); !token.isEnd(); token = nextInLine()) tokens.push_back(token);
  return tokens;
}

Tokens Lexer::restOfIncludeLine() {
  skipSpace(false);
  std::string_view rest = text_.substr(at_);
  if (!rest.starts_with('<') && !rest.starts_with('"')) return restOfLine();
  size_t close = rest.find_first_of(rest[0] == '<' ? ">\n" : "\"\n", 1);
  if (close == npos || rest[close] == '\n') return restOfLine();
  Token name = take({Kind::HeaderName, close + 1});
  Tokens tokens = restOfLine();
  tokens.insert(tokens.begin(), name);
  return tokens;
}

bool Lexer::isAtLeftParen() {
  skipSpace(true);
  return byteAt(text_, at_) == '(';
}

bool Lexer::isAtEnd() {
  skipSpace(true);
  return at_ == text_.size();
}

void Lexer::skipSpace(bool crossesLines) {
  while (at_ < text_.size()) {
    char byte = text_[at_];
    if (isBlank(byte)) {
      ++at_;
    } else if (byte == '\n' && crossesLines) {
      ++at_;
      startsLine_ = true;
    } else if (byte == '/' && byteAt(text_, at_ + 1) == '*') {
      skipBlockComment();
    } else if (byte == '/' && byteAt(text_, at_ + 1) == '/') {
      at_ = std::min(text_.find('\n', at_), text_.size());
    } else {
      return;
    }
    followsSpace_ = true;
  }
}

void Lexer::skipBlockComment() {
  size_t close = text_.find("*/", at_ + 2);
  if (close == npos) messages_.fatal({spot()}, "this comment is never closed with '*/'");
  at_ = close + 2;
}

Token Lexer::takeToken() {
  if (at_ == text_.size() || text_[at_] == '\n') return {.text = {}, .origin = {spot()}};
  return take(firstToken(text_.substr(at_), isAssembly_));
}

Token Lexer::take(Lexeme lexeme) {
  Token token = {text_.substr(at_, lexeme.length), {spot()}, lexeme.kind, followsSpace_, startsLine_};
  at_ += lexeme.length;
  followsSpace_ = startsLine_ = false;
  return token;
}

}  // namespace frontend::preprocessor
