#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/ast/origins.h"

namespace frontend::preprocessor {

enum class Kind : uint8_t {
  End,  ///< Of the file, the line or the argument that is being read.
  Identifier,
  Number,
  Character,
  String,
  HeaderName,
  Punctuator,
  UnclosedLiteral,  ///< From a lone quote to the end of the line.
  Other,
};

struct Token {
  std::string_view text;
  Origin origin;
  Kind kind = Kind::End;
  bool followsSpace = false;
  bool startsLine = false;
  bool isPainted = false;  ///< It was met inside the macro of its own name, and will never be expanded.

  bool isEnd() const { return kind == Kind::End; }
  bool isIdentifier() const { return kind == Kind::Identifier; }
  bool is(std::string_view spelling) const { return text == spelling; }
  bool isHash() const { return is("#") || is("%:"); }
  bool isPaste() const { return is("##") || is("%:%:"); }
};

using Tokens = std::vector<Token>;
using TokenSpan = std::span<const Token>;

/// The tokens as text, with one space wherever the source had any.
std::string spell(TokenSpan tokens);

/// A string literal that holds `text`, and the reverse. Both know only the escapes of `"`, `\` and the line end.
std::string quote(std::string_view text);
std::string unquote(std::string_view literal);

}  // namespace frontend::preprocessor
