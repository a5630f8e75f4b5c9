#include "frontend/preprocess/token.h"

namespace frontend::preprocessor {

std::string spell(TokenSpan tokens) {
  std::string text;
  for (const Token& token : tokens) {
    if (token.followsSpace && !text.empty()) text += ' ';
    text += token.text;
  }
  return text;
}

std::string quote(std::string_view text) {
  std::string literal = "\"";
  for (char byte : text) {
    if (byte == '"' || byte == '\\' || byte == '\n' || byte == '\r') literal += '\\';
    literal += byte == '\n' ? 'n' : byte == '\r' ? 'r' : byte;
  }
  return literal + '"';
}

std::string unquote(std::string_view literal) {
  std::string text;
  for (size_t at = literal.find('"') + 1; at + 1 < literal.size(); ++at) {
    bool isEscape = literal[at] == '\\' && (literal[at + 1] == '"' || literal[at + 1] == '\\');
    if (isEscape) ++at;
    text += literal[at];
  }
  return text;
}

}  // namespace frontend::preprocessor
