#include "frontend/parse/token_stream.h"

#include <algorithm>

#include "grammar/SinterLexer.h"

namespace frontend {

using Lexer = grammar::SinterLexer;

Token* TokenStream::LT(ssize_t ahead) {
  if (ahead < 0) return next_ < static_cast<size_t>(-ahead) ? nullptr : &tokens_[next_ + ahead];
  return &at(next_ + ahead - 1);
}

Token& TokenStream::at(size_t index) {
  Token& token = tokens_[std::min(index, tokens_.size() - 1)];
  if (token.type == Lexer::Identifier || token.type == Lexer::TypedefName) {
    token.type = !token.isNoType && typedefNames_.find(token.name) ? Lexer::TypedefName : Lexer::Identifier;
  }
  return token;
}

}  // namespace frontend
