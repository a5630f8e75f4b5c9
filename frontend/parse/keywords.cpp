#include "frontend/parse/keywords.h"

#include <algorithm>
#include <array>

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

}  // namespace

void internKeywords(NameTable& names) {
  for (const Keyword& keyword : keywords) names.intern(keyword.spelling);
}

std::optional<size_t> keywordType(const Name& name, Dialect dialect) {
  if (name.id >= (dialect == Dialect::SysY ? sysyKeywordCount : keywords.size())) return std::nullopt;
  return keywords[name.id].type;
}

bool isKeywordOfCAlone(std::string_view word) {
  return std::any_of(keywords.begin() + sysyKeywordCount, keywords.end(),
                     [&](const Keyword& keyword) { return keyword.spelling == word; });
}

}  // namespace frontend
