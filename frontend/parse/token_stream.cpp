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
  switch (token.type) {
    case Lexer::Identifier:
    case Lexer::TypedefName:
      token.type = typedefNames_.find(token.name) ? Lexer::TypedefName : Lexer::Identifier;
      break;
    case Lexer::LeftParen:
    case Lexer::TypeParen: token.type = opensType(token) ? Lexer::TypeParen : Lexer::LeftParen; break;
    case Lexer::Sizeof:
    case Lexer::SizeofType: token.type = opensType(tokens_[index + 1]) ? Lexer::SizeofType : Lexer::Sizeof; break;
    default: break;
  }
  return token;
}

bool TokenStream::opensType(const Token& token) const {
  bool isParen = token.type == Lexer::LeftParen || token.type == Lexer::TypeParen;
  return isParen && startsDeclaration(tokens_[indexOf(&token) + 1]);
}

bool TokenStream::startsDeclaration(const Token& token) const {
  switch (token.type) {
    case Lexer::Identifier:
    case Lexer::TypedefName: return typedefNames_.find(token.name);
    case Lexer::Alignas:
    case Lexer::Auto:
    case Lexer::Bool:
    case Lexer::Char:
    case Lexer::Const:
    case Lexer::Double:
    case Lexer::Enum:
    case Lexer::Extern:
    case Lexer::Float:
    case Lexer::Inline:
    case Lexer::Int:
    case Lexer::Long:
    case Lexer::Noreturn:
    case Lexer::Register:
    case Lexer::Restrict:
    case Lexer::Short:
    case Lexer::Signed:
    case Lexer::Static:
    case Lexer::Struct:
    case Lexer::Typedef:
    case Lexer::Union:
    case Lexer::Unsigned:
    case Lexer::Void:
    case Lexer::Volatile: return true;
    default: return false;
  }
}

}  // namespace frontend
