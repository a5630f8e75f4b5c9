#pragma once

#include <string_view>

#include "frontend/preprocess/token.h"

namespace frontend::preprocessor {
class Messages;

/// The first two phases of translation. Drops a byte-order mark, makes every line end a `\n`, replaces trigraphs if
/// asked to, and joins each line that ends in a backslash to the next. The result is kept in `origins`.
const SourceText& joinLines(std::string_view bytes, bool trigraphs, Origins& origins);

struct Lexeme {
  Kind kind;
  size_t length;
};

/// The longest token that starts `text`, which must not be empty. In assembly, `$` is no letter.
Lexeme firstToken(std::string_view text, bool isAssembly);

/// Splits text whose lines have been joined into tokens.
class Lexer {
 public:
  /// `start` is the spot of the text's first byte.
  Lexer(std::string_view text, Spot start, bool isAssembly, Messages& messages)
      : text_(text), start_(start), isAssembly_(isAssembly), messages_(messages) {}

  Token next();
  /// Gives the end instead of going on to the next line.
  Token nextInLine();
  Tokens restOfLine();
  /// As restOfLine(), but a first `<stdio.h>` or `"a\b.h"` is one token, in which nothing has a special meaning.
  Tokens restOfIncludeLine();

  /// These look past white space and comments, on to later lines.
  bool isAtLeftParen();
  bool isAtEnd();

  Spot spot() const { return start_ + at_; }

 private:
  void skipSpace(bool crossesLines);
  void skipBlockComment();
  Token take(Lexeme lexeme);
  Token takeToken();

  std::string_view text_;
  Spot start_;
  bool isAssembly_;
  Messages& messages_;
  uint32_t at_ = 0;
  bool followsSpace_ = true;
  bool startsLine_ = true;
};

}  // namespace frontend::preprocessor
